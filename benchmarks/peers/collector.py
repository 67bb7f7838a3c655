"""The collector's peer: paho-mqtt and sqlite3, with batched inserts. Usage: collector.py PORT CLIENT_ID DATABASE

It only stores results, once each. It keeps no gaps or counts, and acknowledges a result before it is committed.
"""
import json
import sqlite3
import sys
import time

import paho.mqtt.client as mqtt

BATCH = 1000
LONGEST_WAIT_S = 0.1

port, client_id, path = sys.argv[1:]
database = sqlite3.connect(path)
database.executescript("""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS results (
        device, epoch, seq, time, model, label, confidence, reason, UNIQUE (device, epoch, seq));
""")
rows = []


def on_message(client, userdata, message):
    r = json.loads(message.payload)
    rows.append((r["device"], r["epoch"], r["seq"], r["time"], r["model"], r["label"], r["confidence"], r.get("reason")))


client = mqtt.Client(client_id, clean_session=False)
client.on_message = on_message
client.connect("127.0.0.1", int(port))
client.subscribe("specklet/+/result", qos=1)
committed = time.monotonic()
while True:
    client.loop(LONGEST_WAIT_S)
    if len(rows) >= BATCH or time.monotonic() - committed > LONGEST_WAIT_S:
        with database:
            database.executemany("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        rows.clear()
        committed = time.monotonic()
