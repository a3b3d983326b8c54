"""The site, with all loaded that a request would wait for. Heavy requests fork from here."""

from apps.toolkit.memory import for_good
from apps.toolkit.text import read_text

with for_good():
    from django.core.wsgi import get_wsgi_application
    from django.urls import reverse
    from numba.core.registry import cpu_target

    application = get_wsgi_application()
    reverse("home")  # imports every view
    cpu_target.target_context.refresh()  # most of the time that a first kernel takes to load
    read_text(b"1")  # loads chardet
