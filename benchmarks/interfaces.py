#!/usr/bin/python3
"""Times what users call, on a small and a large input. Prints the second table of docs/performance.md.

Needs Debian's mosquitto and python3-paho-mqtt. The benches are simulated, and the broker listens on loopback alone.
"""

import contextlib
import json
import os
import queue
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

import paho.mqtt.client as mqtt

ROOT = Path(__file__).resolve().parent.parent
SPECKLET = str(ROOT / "specklet")
DEVICE = "photodiodes"
# A device obeys 20 of one command in a second.
COMMAND_GAP_SECONDS = 0.06


def bench(name):
    return f"--config {name}.toml --set device.state_dir=state-{name}"


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def command(words, out="out"):
    def run():
        with open(out, "w") as output:
            done = subprocess.run([SPECKLET, *words.split()], stdout=output, stderr=subprocess.PIPE, text=True)
        if done.returncode:
            raise SystemExit(f"specklet {words} failed:\n{done.stderr}")

    return seconds(run)


def row(what, *cases):
    """Each case is a description and its seconds."""
    cells = [f"{name}: " * bool(name) + (f"{taken:.2f} s" if taken >= 0.1 else f"{1000 * taken:.1f} ms") for name, taken in cases]
    print("|", what, "|", " | ".join((cells + [""])[:2]), "|", flush=True)


def sizes(what, words, unit, *counts):
    """Times a command for each count, which stands for # in its words."""
    row(what, *[(f"{count:,} {unit}{'s' * (count > 1)}", command(words.replace("#", str(count)))) for count in counts])


def commands():
    made = {rows: command(f"digits --rows {rows} --seed {rows}", f"{rows}.csv") for rows in (1, 2, 100, 500, 1000, 60_000)}
    row("`digits`", ("1 row", made[1]), ("60,000 rows", made[60_000]))
    photodiodes, camera, lcd = bench("photodiodes"), bench("camera"), bench("lcd")
    row("`init`", ("", command("init photodiodes")))
    row("`check`", ("8 photodiodes", command(f"check {photodiodes}")), ("a camera", command(f"check {camera}")))
    row("`calibrate`", ("8 modes", command(f"calibrate {photodiodes} --out 8.npy")), ("65,536 modes", command(f"calibrate {camera} --out v.npy")))
    sizes("`train classifier`", f"train classifier {photodiodes} --data #.csv --exposures 8 --out #.model", "row", 500, 60_000)
    sizes("`evaluate`", f"evaluate {photodiodes} --model 60000.model --data #.csv", "row", 100, 60_000)
    sizes("`run`", f"run {photodiodes} --model 60000.model --inputs #.csv --print --record #.rec", "row", 1, 60_000)
    sizes("`replay`", "replay --recording #.rec", "row", 1, 60_000)
    sizes("`inspect`", "inspect #.rec", "cycle", 1, 60_000)
    sizes("`convert`", "convert #.rec #-readings.csv", "cycle", 1, 60_000)
    sizes("`shapes`", "shapes --count # --out shapes-#", "picture", 60, 1200)
    sizes("`record`", f"record {lcd} --inputs shapes-# --out shapes-#.rec", "object", 60, 1200)
    sizes("`relabel`", "relabel --recording shapes-#.rec --seq 1-9 --to scrap --out edited.rec", "object", 60, 1200)
    sizes("`drop`", "drop --recording shapes-#.rec --seq 1-9 --out edited.rec", "object", 60, 1200)
    sizes("`train classifier --recording`", "train classifier --recording shapes-#.rec --out shapes-#.model", "object", 60, 1200)
    sizes("`evaluate --recording`", "evaluate --recording shapes-#.rec --model shapes-60.model", "object", 60, 1200)
    sizes("`run`, with objects", f"run {lcd} --model shapes-1200.model --inputs shapes-# --print", "object", 60, 1200)


def memories():
    camera = bench("camera")
    sizes("`train deep-ses`", f"train deep-ses {camera} --medium v.npy --data #.csv --modes 40 --out ses-#.model", "row", 100, 1000)
    sizes("`extend`", f"extend {camera} --medium v.npy --model ses-100.model --data #.csv --out more.model", "row", 1, 1000)
    sizes("`regroup`", "regroup --model ses-#.model --rename 1=odd --rename 3=odd --out odd.model", "row", 100, 1000)
    sizes("`train cam`", f"train cam {camera} --medium v.npy --data #.csv --modes 40 --out cam.model", "row", 100, 1000)
    sizes("`train ridge`", f"train ridge {camera} --medium v.npy --data 1000.csv --modes # --out ridge.model", "mode", 100, 1600)
    sizes("`train operator`", "train operator --medium v.npy --hebb 100.csv --modes # --out operator.csv", "mode", 40, 500)
    sizes("`train memory`", "train memory --medium v.npy --data #.csv --modes 40 --out #-weights.csv", "row", 2, 100)
    sizes("`recall`", "recall --medium v.npy --weights #-weights.csv", "row", 2, 100)
    sizes("`import`", f"import {camera} --weights #-weights.csv --out lab.model", "row", 2, 100)


def others():
    receptron, photodiodes = bench("receptron"), bench("photodiodes")
    row("`train receptron`", ("4 inputs", command(f"train receptron {receptron} --truth-table 0110100110010110 --out r.model")))
    row("`analyse`", ("4 inputs", command(f"analyse {receptron} --out analysis.svg")))
    sizes("`frames`", f"frames {bench('dmd')} --exposures # --out frames-#", "mask", 4, 64)
    row("`figures`", ("`--quick`", command("figures --quick --out quick")), ("in full", command("figures --out full")))
    row("`demo`", ("", command("demo")))
    for words in (f"clear {photodiodes}", f"laser-off {photodiodes}", "manual", "completion"):
        row(f"`{words.split()[0]}`", ("", command(words)))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def running(words, port):
    """A server, from when it listens."""
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as process:
        try:
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                if process.poll() is not None:
                    raise SystemExit(f"{' '.join(words)} failed.")
                time.sleep(0.1)
            yield
        finally:
            process.terminate()


def fetch(port, path):
    return statistics.median(seconds(lambda: urllib.request.urlopen(f"http://127.0.0.1:{port}{path}").read()) for _ in range(5))


def classify(port):
    """The median time from a command to its reply."""
    replies, client = queue.Queue(), mqtt.Client()
    client.on_message = lambda _client, _data, message: replies.put(message)
    client.connect("127.0.0.1", port)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.subscribe(f"specklet/{DEVICE}/reply", 1)
    client.loop_start()
    header, *lines = [line.split(",") for line in Path("100.csv").read_text().split()]

    def ask(number, cells):
        pattern = [int(cell) for name, cell in zip(header, cells) if name != "label"]
        client.publish(f"specklet/{DEVICE}/command", json.dumps({"id": str(number), "command": "classify", "pattern": pattern}), 1)
        reply = json.loads(replies.get(timeout=30).payload)
        assert reply["ok"] and reply["id"] == str(number), reply

    times = []
    for number, cells in enumerate(lines):
        times.append(seconds(lambda: ask(number, cells)))
        time.sleep(COMMAND_GAP_SECONDS)
    client.disconnect()
    return statistics.median(times)


def network():
    port, page, fleet = free_port(), free_port(), free_port()
    broker = f"tcp://127.0.0.1:{port}"
    Path("broker.conf").write_text(f"listener {port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n")
    # With the state of the earlier runs, the collector would ask for all their results.
    shutil.rmtree(f"state-{DEVICE}")
    run = f"run {bench(DEVICE)} --model 500.model --set mqtt.broker={broker} --set mqtt.commands=true --set page.port={page}"
    send = f"send --broker {broker} --device {DEVICE}"
    with running(["/usr/sbin/mosquitto", "-c", "broker.conf"], port):
        with running([SPECKLET, "collect", "--broker", broker, "--db", "fleet.sqlite", "--port", str(fleet)], fleet):
            with running([SPECKLET, *run.split()], page):
                row("`send log`", ("", command(f"{send} log")))
                small = classify(port), fetch(page, "/state"), fetch(page, "/metrics"), fetch(fleet, "/state"), fetch(fleet, "/results.csv")
                large_install = command(f"{send} install 60000.model")
                large = fetch(page, "/state"), fetch(page, "/metrics")
                row("`send install`", ("500 rows", command(f"{send} install 500.model")), ("60,000 rows", large_install))
            row("MQTT `classify`, to its reply", ("", small[0]))
            row("The device's `/state`", ("500 rows", small[1]), ("60,000 rows", large[0]))
            row("The device's `/metrics`", ("500 rows", small[2]), ("60,000 rows", large[1]))
            sizes("`run`, through the broker to `collect`", f"{run} --inputs #.csv", "row", 1, 60_000)
            row("The fleet's `/state`", ("100 results", small[3]), ("60,000 results", fetch(fleet, "/state")))
            row("The fleet's `/results.csv`", ("100 results", small[4]), ("60,000 results", fetch(fleet, "/results.csv")))


subprocess.run([SPECKLET, "--version"], stdout=subprocess.DEVNULL, check=True)
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for example in (ROOT / "examples").glob("*.toml"):
        Path(example.name).write_text(example.read_text())
    print("| What | Small | Large |\n|---|---|---|")
    commands()
    memories()
    others()
    network()
