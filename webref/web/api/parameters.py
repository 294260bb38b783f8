"""The query parameters that each route takes. FastAPI by itself ignores any other."""

from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Query
from fastapi.routing import APIRoute

from webref.errors import InputError
from webref.web.api import mention_routes, read_routes, target_routes, write_routes
from webref.web.context import API, Context

ROUTERS = (read_routes.router, mention_routes.router, target_routes.router, write_routes.router)


def parameters_of(method: str, path: str) -> set[str]:
    return {
        field.alias
        for router in ROUTERS
        for route in router.routes
        if isinstance(route, APIRoute)
        and method in (route.methods or ())
        and route.path_regex.match(path.removeprefix(API))
        for field in get_flat_params(route.dependant)
        if isinstance(field.field_info, Query)
    }


def refuse_unknown_parameters(context: Context) -> None:
    """A misspelt one would otherwise give every row, as if they all matched."""
    known = parameters_of(context.request.method, context.request.url.path)
    for name in context.request.query_params:
        if name not in known:
            raise InputError(f"no parameter {name!r}; this route takes {', '.join(sorted(known)) or 'none'}")
