"""`python -m tests.hosting.probe serve` is the site with one more page, whose work a test directs.

A heavy request's process imports the main module again, so it has the page too.
"""

import os
import sys
import time
from contextlib import nullcontext

import django
from django.conf import settings
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import get_resolver, path

from apps.toolkit import effort
from apps.toolkit.memory import for_good
from tests.servers import eventually

os.environ["DJANGO_SETTINGS_MODULE"] = "mazesite.settings"
with for_good():
    django.setup()
    PAGES = get_resolver().url_patterns


def work(request):
    """Adds its process's id to the file `name`. With `hold`, it then waits for NAME.go."""
    from apps.common.http import marked_pure
    from apps.library.models import Owner

    asked = request.GET
    if "write" in asked:
        Owner.objects.create()
    effort.expect(seconds=float(asked.get("seconds", 1)), memory=int(asked.get("mb", 0)) * 10**6)
    with (settings.DATA_DIR / asked["name"]).open("a") as runs:
        print(os.getpid(), file=runs)
    effort.report(0.25, "Carving")
    time.sleep(float(asked.get("pause", 0)))
    if "hold" in asked:
        eventually((settings.DATA_DIR / f"{asked['name']}.go").exists, 60)
    effort.expect(memory=int(asked.get("then_mb", 0)) * 10**6)
    if "die" in asked:
        os._exit(1)
    if "lines" in asked:
        lines = (b"%999d\n" % number for number in range(int(asked["lines"])))
        return StreamingHttpResponse(lines, "text/plain")
    if "token" in asked:
        django.middleware.csrf.get_token(request)
    return marked_pure(HttpResponse(request.body or f"nice {os.nice(0)}"))


PAGES.append(path("probe/", work))

if __name__ == "__main__":
    from apps.hosting.management.commands import serve
    from mazesite.cli import main

    serve.child = lambda *_, **__: nullcontext()  # no worker, and no compiling
    main(sys.argv[1:])
