"""A club over HTTP, as a program would use it."""

import datetime
import secrets
from contextlib import contextmanager
from unittest.mock import patch

from immelmann.server import guards
from tests.hosting.stand_ins import InlineBots
from tests.rules.patrol import patrols
from tests.server.tables import Table, in_process

HEADINGS = "member,pilot,nation,rank,aircraft,missions,kills,status\n"
ROSTER = HEADINGS + (
    "Anne,Cecil Pell,british,Captain,Sopwith Camel,14,4,flying\n"
    "Bert,Otto Falk,german,Leutnant,Albatros D.V,3,0,flying\n"
    "Bert,Emil Voigt,german,Oberleutnant,Fokker Dr.I,30,12,dead\n"
    "Cleo,Ivor Sarn,british,Lieutenant,S.E.5a,7,1,flying\n"
    "Dave,Karl Lenz,german,Leutnant,Pfalz D.III,0,0,flying\n"
)
TODAY = datetime.date.today().isoformat()
# The Allied aircraft starts on the tail of the German, which one more hit anywhere will destroy.
EASY_KILL = patrols.scenario(
    patrols.allied("a", at=(10, 11), target="g"),
    patrols.german("g", at=(10, 10), profile=[1] * 7, **patrols.UNARMED),
    title="An easy kill",
    turns=8,
)


@contextmanager
def club_in_process(data, **options):
    # These tests ask faster than any browser, and the limit on that has a test of its own.
    with patch.object(guards, "MOST_REQUESTS_A_SECOND", 100_000):
        client = in_process(data, bots=InlineBots(), **options)
    with client as http:
        yield http


class Club:
    """Founds a club whose secretary is Anne, with `ROSTER` and a link for each member."""

    def __init__(self, http, roster=ROSTER):
        self.http = http
        founded = http.post("/api/club/found", json={"club": "The Tuesday Club", "secretary": "Anne"})
        self.secrets = {"Anne": founded.json()["secret"]}
        assert not roster or self.import_roster(roster).status_code == 200
        self.ids = {each["name"]: each["id"] for each in self.get("/members")}
        for name in self.ids.keys() - {"Anne"}:
            self.secrets[name] = self.post(f"/members/{self.ids[name]}/link")["secret"]

    def headers(self, who):
        return {"Authorization": f"Bearer {self.secrets[who]}"} if who else {}

    def send(self, path, who="Anne", **body):
        return self.http.post(f"/api/club{path}", json=body, headers=self.headers(who))

    def post(self, path, who="Anne", **body):
        response = self.send(path, who, **body)
        assert response.is_success, response.text
        return response.json()

    def refusal(self, path, who="Anne", **body):
        response = self.send(path, who, **body)
        assert 400 <= response.status_code < 500, response.text
        return response.json()["message"]

    def get(self, path, who="Anne", **terms):
        response = self.http.get(f"/api/club{path}", params=terms, headers=self.headers(who))
        assert response.status_code == 200, response.text
        return response.json()

    def import_roster(self, content, name="roster.csv"):
        return self.http.post(f"/api/club/roster?name={name}", content=content, headers=self.headers("Anne"))

    def exported(self, kind="csv"):
        return self.http.get(f"/api/club/roster.{kind}", headers=self.headers("Anne")).content

    def pilot(self, name):
        return next(each["pilot"] for each in self.get("/pilots")["rows"] if each["pilot"]["name"] == name)

    def correct_pilot(self, called, member, **changes):
        pilot = self.pilot(called)
        keys = ("name", "nation", "rank", "aircraft", "missions", "kills", "status", "medals")
        body = {key: pilot[key] for key in keys} | {"member": self.ids[member]} | changes
        return self.post(f"/pilots/{pilot['id']}", **body)

    def standings(self, event=""):
        keys = ("place", "name", "points", "games", "won", "kills")
        return [tuple(each[key] for key in keys) for each in self.get("/standings", event=event)["rows"]]

    def minutes(self):
        return [f"{each['who']} {each['text']}" for each in self.get("/minutes")["rows"]]

    def crew(self, aircraft, member, pilot, **more):
        found = self.pilot(pilot)
        flier = {"aircraft": aircraft, "nation": found["nation"], "member": self.ids[member]}
        return flier | {"pilot": found["id"], "type": found["aircraft"]} | more

    def duel_form(self, **more):
        """Return the form of a table game in which Pell shoots Falk's engine away with six hits."""
        falls = {"ending": {"way": "down", "turn": 2, "sections": ["engine"]}, "fate": "prisoner"}
        crews = [self.crew("a", "Anne", "Cecil Pell"), self.crew("g", "Bert", "Otto Falk", **falls)]
        return form(crews, [hits(2, "a", "g", 6, "engine")]) | more

    def deal(self, seats, scenario=EASY_KILL, **more):
        """Deal a scenario, and seat in each aircraft the member of that name, or else a guest."""
        terms = {"rules": scenario["rules"], "members": [self.ids["Anne"]], "scenario": scenario} | more
        dealt = self.post("/deals", **terms)
        chosen = []
        for seat in dealt["seats"]:
            name = seats[seat["aircraft"]]
            who = {"member": self.ids[name]} if name in self.ids else {"guest": name}
            chosen.append({"aircraft": seat["aircraft"], "nation": seat["nation"]} | who)
        return self.post(f"/deals/{dealt['id']}/seats", seats=chosen)

    def start(self, seats, scenario=EASY_KILL, days=None, **more):
        dealt = self.deal(seats, scenario, **more)
        return ClubGame(self, self.post(f"/deals/{dealt['id']}/start", deadline_days=days))


class ClubGame(Table):
    """A game of the club's, with each member's token for his own aircraft."""

    def __init__(self, club, started):
        self.http, self.created, self.id = club.http, started, started["id"]
        self.path, self.tokens = f"/api/games/{self.id}", {}
        for name, secret in club.secrets.items():
            for game in club.get("/seats", name, game=self.id)["games"]:
                if game["id"] == self.id:
                    held = {each: seat["token"] for seat in game["seats"] for each in seat["aircraft"]}
                    held |= {"host": game["host"]} if game["host"] else {}
                    self.tokens |= {each: f"{token}:{secret}" for each, token in held.items()}

    def answer(self, aircraft):
        """Give one order. The Allied aircraft keeps on the German's tail and fires."""
        legal = self.get(aircraft, "/legal", aircraft=aircraft, limit=1).json()["orders"][0]
        kind = self.get().json()["waiting"][aircraft]
        for order in {"move": ["F6 target g", "F6"], "declare": ["none"]}.get(kind, [legal]):
            if (response := self.order(aircraft, order)).is_success:
                return response
        raise AssertionError(response.text)

    def play_to_the_end(self):
        while waiting := self.get().json()["waiting"]:
            self.answer(next(iter(waiting)))
        return self.get().json()


def hits(turn, firer, target, number, section="", **more):
    return {"turn": turn, "firer": firer, "target": target, "hits": number, "section": section} | more


def form(crews, scored=(), rules="patrol", **more):
    heading = {"id": secrets.token_hex(8), "rules": rules, "title": "Club night", "played": TODAY}
    return heading | {"crews": crews, "hits": list(scored)} | more
