"""Codes that people type, and secrets that they do not."""

import hashlib
import secrets

# No vowels, so no words; and no 0, 1 or L, which are misread.
_ALPHABET = "BCDFGHJKMNPQRSTVWXYZ23456789"


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def tidy_code(typed: str) -> str:
    return "".join(character for character in typed.upper() if character.isalnum())


def new_id() -> str:
    return secrets.token_hex(8)


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def new_token(student_id: str) -> str:
    """What one of a student's devices comes back with."""
    return f"{student_id}.{new_secret()}"


def owner_of(token: str) -> str:
    return token.partition(".")[0]


def digest(secret: str) -> str:
    """What is stored and compared. The secrets are random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()
