"""Opening a room, and the classroom's pages. Everything else about rooms goes over the websocket."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Literal

import segno
from fastapi import APIRouter, FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from app.classroom.companion import Companion
from app.classroom.door import WrongPassword
from app.classroom.school import School, configured_store
from app.classroom.stores.base import Unavailable
from app.exchange.address import Address, public_address
from app.experiment.fields import Model, Name
from app.protocol.room import Key, Title
from app.web.failures import Failure
from app.web.rendering import render

router = APIRouter()


class NewRoom(Model):
    title: Title = "Classroom"
    password: Name = Field("", description="Needed if the operator has set one.")


class OpenedRoom(Model):
    code: str
    teacher_key: str = Field(description="Only its hash is stored, so it cannot be given again.")


class InvitationRequest(Model):
    base: str = Field(max_length=500, description="The playground's address, as the browser sees it.")
    code: Key
    invite: Key
    check: bool = Field(False, description="A link that tests a phone's connection, and does not join.")


class Invitation(Model):
    address: Address
    url: str
    qr: str = Field(description="The link's QR code, as the `src` of an image.")


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.school = school = School(configured_store(), app.state.pool)
    app.state.companion = partial(Companion, school)
    background = asyncio.create_task(school.store.run())
    yield
    background.cancel()
    await asyncio.wait([background])


@router.post("/api/rooms", responses={status: {"model": Failure} for status in (400, 403, 422, 429, 503)})
async def open_room(request: Request, room: NewRoom) -> OpenedRoom:
    """Open a room. Students join with the code, and whoever holds the key is its teacher."""
    school: School = request.app.state.school
    try:
        code, key = await school.door.open_room(
            room.title, room.password, request.client.host if request.client else ""
        )
    except (WrongPassword, Unavailable) as error:
        raise HTTPException(403 if isinstance(error, WrongPassword) else 503, str(error)) from error
    return OpenedRoom(code=code, teacher_key=key)


@router.post("/api/invitations", responses={status: {"model": Failure} for status in (400, 422)})
def invite(wanted: InvitationRequest) -> Invitation:
    """The link to a room that works from other devices."""
    address = public_address(wanted.base)
    url = f"{address.url}classroom{'?check' if wanted.check else ''}#{wanted.code}.{wanted.invite}"
    return Invitation(
        address=address, url=url, qr=segno.make_qr(url).svg_data_uri(light="white", omitsize=True)
    )


@router.get("/classroom", include_in_schema=False)
async def entrance(request: Request) -> HTMLResponse:
    return render(request, "classroom/entrance.html")


@router.get("/classroom/console", include_in_schema=False)
async def console(request: Request) -> HTMLResponse:
    return render(request, "classroom/console.html")


@router.get("/classroom/bar/{role}", include_in_schema=False)
async def bar(request: Request, role: Literal["teacher", "student"]) -> HTMLResponse:
    return render(request, f"classroom/bar-{role}.html")
