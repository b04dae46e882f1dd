"""Every bad request gets a 4xx with one short sentence: `{"detail": "..."}`."""

from collections.abc import Awaitable, Callable

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

import rummikub_core as rk

MAX_BODY = 64_000
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def install(app: FastAPI) -> None:
    @app.middleware("http")
    async def limit_size(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
        length = request.headers.get("content-length", "0")
        if "transfer-encoding" in request.headers or not length.isdecimal():
            return _refuse(411, "A request needs a Content-Length")
        if len(length) > len(str(MAX_BODY)) or int(length) > MAX_BODY:
            return _refuse(413, f"A request may have at most {MAX_BODY} bytes")
        response = await proceed(request)
        response.headers.update(_HEADERS)
        return response

    @app.exception_handler(RequestValidationError)
    def wrong_shape(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]  # FastAPI's own answer repeats the input, and fails on NaN
        return _refuse(422, f"{'.'.join(map(str, first['loc']))[:60]!a}: {first['msg']}")

    @app.exception_handler(rk.RummikubError)
    def against_the_rules(request: Request, error: rk.RummikubError) -> Response:
        if isinstance(error, rk.SaveError):  # a damaged database is not the caller's fault
            raise error
        return _refuse(422, str(error))


def _refuse(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status, _HEADERS)
