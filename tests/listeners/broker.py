"""A real mosquitto on a free port of this machine, and a subscriber that notes what it hears."""

import getpass
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.browser.service import LOOPBACK, PATIENCE_S, _free_port

USER, PASSWORD = "board", "doubloons-in-the-dunes"


def until(look):
    """Wait in real time for something that another thread or process does, and give it."""
    deadline = time.monotonic() + PATIENCE_S
    while not (found := look()):
        assert time.monotonic() < deadline, "It did not happen."
        time.sleep(0.01)
    return found


def program(name, package):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return found or pytest.skip(f"These tests need {name}: sudo apt install {package}")


def certificate(folder, name):
    """Make one for the loopback address that signs itself, and give its file."""
    key, signed = folder / f"{name}.key", folder / f"{name}.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    about = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{LOOPBACK}"]
    command = [program("openssl", "openssl"), *request.split(), *about]
    subprocess.run([*command, "-keyout", key, "-out", signed], check=True, capture_output=True)
    return signed


class Broker:
    """`port` is open to all. `guarded` adds ports that need a login, one of them with TLS."""

    def __init__(self, folder):
        self._folder = folder
        self._program = program("mosquitto", "mosquitto")
        self.port = _free_port()
        self._config = [
            f"user {getpass.getuser()}",
            "per_listener_settings true",
            f"listener {self.port} {LOOPBACK}",
            "allow_anonymous true",
        ]
        self._process = None
        self._subscribers = []

    def guarded(self, tls):
        """Call it before `start`. It gives the settings that get in."""
        port, passwords = _free_port(), self._folder / "passwords"
        command = [program("mosquitto_passwd", "mosquitto"), "-c", "-b", passwords, USER, PASSWORD]
        subprocess.run(command, check=True)
        self._config += [f"listener {port} {LOOPBACK}", f"password_file {passwords}"]
        settings = {"port": port, "username": USER, "password": PASSWORD}
        if tls:
            signed = certificate(self._folder, "broker")
            self._config += [f"certfile {signed}", f"keyfile {signed.with_suffix('.key')}"]
            settings |= {"tls": True, "ca_file": str(signed)}
        return settings

    def start(self):
        (config := self._folder / "mosquitto.conf").write_text("\n".join(self._config) + "\n")
        with (log := self._folder / "mosquitto.log").open("w") as sink:
            self._process = subprocess.Popen([self._program, "-c", config], stderr=sink)
        until(lambda: " running" in log.read_text() or self._process.poll() is not None)
        assert self._process.poll() is None, log.read_text()

    def stop(self):
        """As in a power cut. It keeps nothing, and its subscribers go with it."""
        while self._subscribers:
            self._subscribers.pop().close()
        if self._process:
            self._process.kill()
            self._process.wait()

    @contextmanager
    def frozen(self):
        """Its connections stay open and take what is written to them, and it answers nothing."""
        self._process.send_signal(signal.SIGSTOP)
        os.waitpid(self._process.pid, os.WUNTRACED)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def subscriber(self):
        self._subscribers.append(Subscriber(self.port))
        return self._subscribers[-1]


class Subscriber:
    def __init__(self, port):
        self.messages = messages = []
        self._client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_message = lambda _, __, message: messages.append(message)
        client.connect(LOOPBACK, port)
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        client.subscribe("#")
        client.loop_start()
        self.catch_up()

    def catch_up(self):
        """Wait for all that the broker has already passed on."""
        self.publish("marker", marker := str(time.monotonic()))
        until(lambda: marker in self.on("marker"))

    def publish(self, topic, text):
        self._client.publish(topic, text)

    def on(self, topic):
        return [it.payload.decode() for it in self.messages if it.topic == topic]

    @property
    def retained(self):
        """What the broker held when this subscriber came."""
        return {it.topic: it.payload.decode() for it in self.messages if it.retain}

    @property
    def statuses(self):
        return self.on("treasureboard/status")

    def events(self, kind=None):
        events = map(json.loads, self.on("treasureboard/event"))
        return [it for it in events if kind in (None, it["event_type"])]

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
        del self._client
