CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    device TEXT NOT NULL,
    epoch TEXT NOT NULL,
    seq INTEGER NOT NULL,
    time TEXT NOT NULL,
    model TEXT,
    label TEXT,
    confidence REAL,
    reason TEXT,
    extra TEXT,
    UNIQUE (device, epoch, seq)
);

-- Results wait here for up to a second.
CREATE TABLE incoming (device, epoch, seq, time, model, label, confidence, reason, extra);

CREATE TABLE summaries (
    device TEXT NOT NULL,
    epoch TEXT NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    time TEXT NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (device, epoch, first_seq)
);

-- Each number up to last_seq is a result, in a summary, or in a gap. Those up to due_seq have left the device.
CREATE TABLE epochs (
    device TEXT NOT NULL,
    epoch TEXT NOT NULL,
    last_seq INTEGER NOT NULL,
    due_seq INTEGER NOT NULL,
    stored INTEGER NOT NULL,
    PRIMARY KEY (device, epoch)
) WITHOUT ROWID;

CREATE TABLE gaps (
    device TEXT NOT NULL,
    epoch TEXT NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    reason TEXT NOT NULL,
    noted TEXT NOT NULL,
    PRIMARY KEY (device, epoch, last_seq)
) WITHOUT ROWID;

CREATE INDEX missing ON gaps (device, epoch, last_seq) WHERE reason = 'missing';

CREATE TABLE counts (
    step_s INTEGER NOT NULL,
    start_s INTEGER NOT NULL,
    device TEXT NOT NULL,
    rejected INTEGER NOT NULL,
    name TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (step_s, start_s, device, rejected, name)
) WITHOUT ROWID;

CREATE TABLE devices (
    device TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    heard TEXT,
    health TEXT
);

CREATE TABLE health (
    device TEXT NOT NULL,
    time TEXT NOT NULL,
    json TEXT NOT NULL
);

CREATE TABLE alarms (
    device TEXT NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    raised TEXT NOT NULL,
    cleared TEXT
);

CREATE UNIQUE INDEX open_alarms ON alarms (device, kind) WHERE cleared IS NULL;

CREATE TABLE collector (
    client_id TEXT NOT NULL,
    refused INTEGER NOT NULL
);

INSERT INTO collector VALUES ('specklet-collect-' || lower(hex(randomblob(3))), 0);
