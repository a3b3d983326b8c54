"""A form that is sent twice acts once."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from itertools import count
from unittest.mock import Mock

import pytest
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from apps.accounts.forms import SignUpForm
from apps.hosting import repeats
from apps.hosting.models import Submission
from apps.library.models import Item, Owner
from tests.library.items import MAZE_FILE, all_rows, mask_file, save_maze
from tests.servers import PROBE, Visitor

from .routes import KEYED, UNKEYED
from .test_routes import ACCOUNT_PAGES, undone

SAVE = "/mazes/save/?rows=3&cols=3&seed=1"
PASSWORD, NEW_PASSWORD = "left hand on the wall", "right hand on the wall"
SIGN_UP = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


def token_in(page):
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)"', page)[1]}


def drawn_for(client):
    """The token of a page that has just been drawn."""
    return token_in(client.get("/account/sign-in/").text)


def browser(cookies=None):
    client = Client(enforce_csrf_checks=True)
    client.cookies.update(deepcopy(cookies or {}))
    return client


def cookies_of(response):
    return {name: cookie.OutputString() for name, cookie in response.cookies.items()}


def rows():
    return all_rows(leaving_out=("hosting", "rates"))


def acts_once(client, url, fields):
    """Send a form twice as a double click does, with the first answer dropped. Gives its status."""
    fields = {**fields, **drawn_for(client)}
    first = browser(client.cookies).post(url, fields)
    after_one = rows(), len(mail.outbox)
    for value in fields.values():
        if hasattr(value, "seek"):
            value.seek(0)
    second = browser(client.cookies).post(url, fields)
    assert (rows(), len(mail.outbox)) == after_one, url
    assert second.status_code == first.status_code, url
    if first.status_code == 302:
        assert second["Location"] == first["Location"], url
        assert cookies_of(second) == cookies_of(first), url
    return first.status_code


def test_every_post_route_acts_once(client, items):
    uses = [(use, items[use.kind].key) for use in KEYED] + [(use, None) for use in UNKEYED]
    for use, key in uses:
        if use.post is not None:
            with undone():
                fields = {"image": mask_file()} if use.route == "mazes:mask" else use.post
                status = acts_once(client, use.url(key), fields)
                lacks_its_item = use.kind and not key
                assert status in (200, 302) or (status == 400 and lacks_its_item), str(use)


def test_every_account_form_acts_once(shared, settings):
    settings.EMAIL_HOST = "mail.test"
    user = User.objects.create_user("bob", "bob@mazes.test", PASSWORD)
    member, guest = Client(), Client()
    member.force_login(user)
    save_maze(guest)
    link = [urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)]
    urls = {"reset": guest.get(reverse("accounts:reset", args=link))["Location"]}
    new = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
    forms = {
        "sign_up": (guest, SIGN_UP),
        "sign_in": (guest, {"username": "bob", "password": PASSWORD}),
        "ask_for_reset": (guest, {"email": user.email}),
        "reset": (guest, new),
        "sign_out": (member, {}),
        "change_password": (member, {"old_password": PASSWORD, **new}),
        "change_email": (member, {"email": "rob@mazes.test", "password": PASSWORD}),
    }
    assert {f"accounts:{name}" for name in forms} == set(ACCOUNT_PAGES) - {"accounts:account"}
    for name, (client, fields) in forms.items():
        with undone():
            url = urls.get(name) or reverse(f"accounts:{name}")
            assert acts_once(client, url, fields) == 302, name


def test_a_repeat_with_another_csrf_cookie_gets_the_redirect_and_no_cookie(shared):
    client = browser()
    fields = SIGN_UP | drawn_for(client)
    assert "sessionid" in client.post("/account/sign-up/", fields).cookies
    for sender in (client, browser()):  # signed in, and so with a new cookie; and a stranger
        repeat = sender.post("/account/sign-up/", fields)
        assert (repeat.status_code, repeat["Location"], repeat.cookies) == (302, "/library/", {})


def test_another_page_address_field_or_file_is_another_submission(shared, client):
    token = drawn_for(client)
    client.post(SAVE, token)
    client.post(SAVE, drawn_for(client))
    client.post(f"{SAVE}2", token)
    client.post(SAVE, {**token, "title": "Another"})
    for name, padding in (("a.txt", ""), ("b.txt", ""), ("b.txt", "\n")):
        file = SimpleUploadedFile(name, (MAZE_FILE + padding).encode())
        client.post("/mazes/", {**token, "file": file})
    assert Item.objects.count() == 7


def test_a_script_may_repeat_itself(shared):
    client = browser()
    masked = drawn_for(client)["csrfmiddlewaretoken"]
    for _ in range(2):
        client.post(SAVE, headers={"X-CSRFToken": masked})
        client.post(SAVE, {"csrfmiddlewaretoken": client.cookies["csrftoken"].value})
    assert (Item.objects.count(), Submission.objects.count()) == (4, 0)


def test_an_old_submission_is_forgotten_and_cleared(shared, client):
    token = drawn_for(client)
    client.post(SAVE, token)
    client.post(SAVE, drawn_for(client))
    Submission.objects.update(expires=F("expires") - timedelta(seconds=11))
    client.post(SAVE, token)
    assert (Item.objects.count(), Submission.objects.count()) == (3, 1)


def test_a_form_that_failed_can_be_sent_again_at_once(shared, monkeypatch):
    client = Client(raise_request_exception=False)
    token = drawn_for(client)
    with monkeypatch.context() as patch:
        patch.setattr(Item, "save_base", Mock(side_effect=OperationalError))
        assert client.post(SAVE, token).status_code == 503
    assert client.post(SAVE, token).status_code == 302
    assert Item.objects.count() == 1


def test_a_repeat_waits_only_so_long(shared, client, monkeypatch):
    token = drawn_for(client)
    client.post(SAVE, token)
    Submission.objects.update(status=None)
    monkeypatch.setattr(repeats, "time", Mock(monotonic=count().__next__))
    repeat = client.post(SAVE, token)
    assert (repeat.status_code, "still being done" in repeat.text) == (409, True)
    assert Item.objects.count() == 1


@pytest.mark.parametrize("refused", ["INSERT INTO", "UPDATE"])
def test_a_claim_that_cannot_be_written_stops_nothing(shared, client, transactional_db, refused):
    def full(execute, sql, *arguments):
        if sql.startswith(f'{refused} "hosting_submission"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    with connection.execute_wrapper(full):
        assert client.post(SAVE, drawn_for(client)).status_code == 302
    assert (Item.objects.count(), Submission.objects.count()) == (1, 0)


def test_a_name_that_is_taken_during_a_sign_up_is_refused_in_the_form(shared, client, monkeypatch):
    def check_then_lose_the_race(form):
        valid = not form.errors
        User.objects.create_user("ada")
        return valid

    maze = save_maze(client)
    monkeypatch.setattr(SignUpForm, "is_valid", check_then_lose_the_race)
    assert "already exists" in client.post("/account/sign-up/", SIGN_UP).text
    assert client.get(maze.get_absolute_url()).status_code == 200


def test_repeats_that_race_across_processes_act_once(installation):
    def at_once(path, fields):
        """Gives one of several copies of the visitor, which all sent the same form."""
        fields = fields | token_in(visitor.get("/account/sign-up/").body.decode())
        twins = [deepcopy(visitor) for _ in range(6)]
        with ThreadPoolExecutor(len(twins)) as pool:
            replies = list(pool.map(lambda twin: twin.post(path, **fields), twins))
        assert {reply.status for reply in replies} == {302}
        assert len({reply.headers["Location"] for reply in replies}) == 1
        assert all(twin.cookies == twins[0].cookies for twin in twins)
        return twins[-1]

    installation.environment |= {"MAZESITE_SHARED": "1", "MAZESITE_SECRET_KEY": "s" * 50}
    installation.program = PROBE
    visitor = Visitor(installation.serve("--processes", 2))
    visitor = at_once(SAVE, {"title": "For Friday"})
    visitor = at_once("/account/sign-up/", SIGN_UP)
    assert (User.objects.count(), Owner.objects.count(), Item.objects.count()) == (1, 1, 1)
    assert visitor.get("/account/").status == 200
    assert b"For Friday" in visitor.get("/library/").body
