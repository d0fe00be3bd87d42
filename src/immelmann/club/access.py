"""A route of the club says who may use it by the name of a parameter. The server gives each by this module.

| Parameter | Is given | Refuses |
|---|---|---|
| `club` | The `ClubStore` | Nobody |
| `visitor` | The member who is signed in, or None | Nobody |
| `reader` | The same | All but members, unless the club is public |
| `member` | The member | All but members |
| `secretary` | The member | All but secretaries |
"""

from immelmann.club import members, settings
from immelmann.club.members import Member
from immelmann.club.rows import Database
from immelmann.hosting.errors import NotAllowed, NotIdentified


def reader(db: Database, secret: str | None) -> Member | None:
    if (club := settings.find(db)) and club.public:
        return members.signed_in_by(db, secret)
    return member(db, secret)


def member(db: Database, secret: str | None) -> Member:
    if found := members.signed_in_by(db, secret):
        return found
    raise NotIdentified("not_signed_in", "this is for the club's members; open your personal link to sign in")


def secretary(db: Database, secret: str | None) -> Member:
    if not (found := member(db, secret)).secretary:
        raise NotAllowed("not_secretary", "only the club's secretary may do that")
    return found


CHECKS = {"visitor": members.signed_in_by, "reader": reader, "member": member, "secretary": secretary}
