"""These scripts make the database's tables, and bring one from an earlier release up to date."""

# Only ever add to this list. A database's user_version counts the migrations that it has had.
MIGRATIONS = [
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY, created REAL NOT NULL, updated REAL NOT NULL, head BLOB NOT NULL
    );
    CREATE TABLE steps (
        game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, step BLOB NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE keys (
        game TEXT NOT NULL REFERENCES games, hash TEXT NOT NULL, role TEXT NOT NULL, seat INTEGER, name TEXT,
        PRIMARY KEY (game, hash)
    );
    """,
    """
    CREATE TABLE standings (
        game TEXT PRIMARY KEY REFERENCES games, in_play_at REAL, standing BLOB NOT NULL
    );
    INSERT INTO standings SELECT id, updated, CAST('{}' AS BLOB) FROM games;
    CREATE INDEX in_play ON standings (in_play_at) WHERE in_play_at IS NOT NULL;
    CREATE TABLE chat (
        game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, line BLOB NOT NULL,
        PRIMARY KEY (game, number)
    );
    """,
    # A career's `sortie` does not refer to `games`, since a game may be deleted while it is in the air.
    """
    CREATE TABLE careers (
        id TEXT PRIMARY KEY, token TEXT NOT NULL, created REAL NOT NULL, updated REAL NOT NULL,
        history TEXT NOT NULL, sortie TEXT, games BLOB NOT NULL, content BLOB NOT NULL
    );
    """,
    # A `name_key` is the name without its case, stops and spaces. An `event` of '' means the whole club.
    """
    ALTER TABLE standings ADD COLUMN wake_at REAL;
    CREATE INDEX waking ON standings (wake_at) WHERE wake_at IS NOT NULL;
    ALTER TABLE keys ADD COLUMN member TEXT;
    CREATE INDEX members_keys ON keys (member) WHERE member IS NOT NULL;
    CREATE TABLE club (id INTEGER PRIMARY KEY CHECK (id = 1), settings BLOB NOT NULL);
    CREATE TABLE members (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE, secretary INTEGER NOT NULL,
        active INTEGER NOT NULL, mail TEXT NOT NULL, notices INTEGER NOT NULL, link TEXT UNIQUE
    );
    CREATE TABLE pilots (
        id TEXT PRIMARY KEY, member TEXT NOT NULL REFERENCES members, name_key TEXT NOT NULL,
        lost INTEGER NOT NULL, kills INTEGER NOT NULL, content BLOB NOT NULL,
        flying_in TEXT REFERENCES games ON DELETE SET NULL, UNIQUE (member, name_key)
    );
    CREATE INDEX pilots_listed ON pilots (lost, kills DESC, name_key);
    CREATE INDEX pilots_by_kills ON pilots (kills DESC, name_key);
    CREATE INDEX pilots_in_the_air ON pilots (flying_in) WHERE flying_in IS NOT NULL;
    CREATE TABLE pilot_changes (
        number INTEGER PRIMARY KEY, pilot TEXT NOT NULL REFERENCES pilots ON DELETE CASCADE,
        result TEXT, earlier BLOB NOT NULL, line BLOB
    );
    CREATE INDEX changes_by_pilot ON pilot_changes (pilot);
    CREATE INDEX changes_by_result ON pilot_changes (result);
    CREATE TABLE former_names (
        member_key TEXT NOT NULL, name_key TEXT NOT NULL,
        pilot TEXT NOT NULL REFERENCES pilots ON DELETE CASCADE, PRIMARY KEY (member_key, name_key)
    );
    CREATE TABLE events (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
        closed INTEGER NOT NULL
    );
    CREATE TABLE deals (id TEXT PRIMARY KEY, heading BLOB NOT NULL, content BLOB NOT NULL);
    CREATE TABLE club_games (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, terms BLOB NOT NULL);
    CREATE TABLE results (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, event TEXT REFERENCES events,
        played TEXT NOT NULL, heading BLOB NOT NULL, content BLOB NOT NULL, flights BLOB NOT NULL
    );
    CREATE INDEX results_by_date ON results (played);
    CREATE INDEX results_by_event ON results (event, played);
    CREATE TABLE member_totals (
        event TEXT NOT NULL, member TEXT NOT NULL REFERENCES members, points INTEGER NOT NULL,
        games INTEGER NOT NULL, won INTEGER NOT NULL, drawn INTEGER NOT NULL, kills INTEGER NOT NULL,
        PRIMARY KEY (event, member)
    );
    CREATE INDEX members_by_points ON member_totals (event, points DESC);
    CREATE TABLE pilot_totals (
        event TEXT NOT NULL, pilot TEXT NOT NULL REFERENCES pilots ON DELETE CASCADE, kills INTEGER NOT NULL,
        PRIMARY KEY (pilot, event)
    );
    CREATE INDEX pilots_by_event_kills ON pilot_totals (event, kills DESC);
    CREATE TABLE ratings (
        event TEXT NOT NULL, member TEXT NOT NULL REFERENCES members, mu REAL NOT NULL, sigma REAL NOT NULL,
        rating REAL NOT NULL, games INTEGER NOT NULL, PRIMARY KEY (event, member)
    );
    CREATE INDEX ladder ON ratings (event, rating DESC);
    CREATE TABLE minutes (
        number INTEGER PRIMARY KEY, at REAL NOT NULL, who TEXT NOT NULL, text TEXT NOT NULL
    );
    CREATE TABLE outbox (
        number INTEGER PRIMARY KEY, service TEXT NOT NULL, member TEXT REFERENCES members,
        title TEXT NOT NULL, text TEXT NOT NULL, path TEXT NOT NULL, written REAL NOT NULL,
        tries INTEGER NOT NULL, next_try REAL NOT NULL
    );
    CREATE INDEX outbox_due ON outbox (service, next_try);
    """,
]
