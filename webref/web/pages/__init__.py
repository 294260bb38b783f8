"""The HTML pages, by topic. A form is sent to the URL that shows it."""

import pkgutil
from importlib import import_module

ROUTERS = [import_module(f"{__name__}.{module.name}").router for module in pkgutil.iter_modules(__path__)]
