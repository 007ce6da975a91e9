"""The playground page."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from app.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/")
async def playground(request: Request) -> HTMLResponse:
    return render(request, "playground.html")
