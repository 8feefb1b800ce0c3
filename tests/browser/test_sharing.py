"""Links, downloads, the exported file, lessons as pages, and a classroom on loopback."""

import struct

import numpy as np
import pandas as pd
import psutil

from benchmarks.driver import COSMO, PROJECTOR, serving, settle
from cosmo_core import Settings, simulate
from cosmo_widgets.app.cli import main

from .conftest import downloaded, drawn, go_to, on_plane, plotted, problem, sentence, sounds_played

SHARE = (*COSMO, "--share", "--ip", "127.0.0.1")


def test_a_link_restores_the_state_and_holds_no_token(dashboard, server):
    dashboard.get_by_label("Learning steps").press("PageDown")
    go_to(dashboard, "Vowels")
    dashboard.get_by_label("Language").select_option(label="French, women")
    go_to(dashboard, "One sound")
    dashboard.get_by_label("Accent").press("PageUp")
    before = sentence(dashboard), plotted(dashboard, "posteriors", "motor").tolist()
    dashboard.get_by_text("Share", exact=True).click()
    dashboard.get_by_role("button", name="Copy link").click()
    link = dashboard.get_by_role("textbox", name="Copy link").input_value()
    assert "token" not in link
    other = dashboard.context.new_page()
    other.goto(link)
    assert (sentence(other), plotted(other, "posteriors", "motor").tolist()) == before
    other.goto(link[:-20])
    other.get_by_text("This link is damaged").wait_for()
    assert len(drawn(other, "production")) == 13 * 7


def test_a_plot_downloads_three_ways(dashboard):
    dashboard.get_by_role("radio", name="Hz").click()
    files = {}
    for kind in ("SVG", "PNG", "CSV"):
        settle(dashboard)
        dashboard.locator("[data-panel=production] summary").click()
        files[kind] = downloaded(dashboard, kind)
    assert "F2 (Hz)" in files["SVG"].read_text("utf-8")
    assert struct.unpack(">I", files["PNG"].read_bytes()[16:20])[0] > 1200
    table = pd.read_csv(files["CSV"]).query("series == 'learners'")
    said = simulate().prototypes().query("source == 'production'")
    np.testing.assert_allclose(table[["y", "x"]], said[["f1_hz", "f2_hz"]], atol=0.06)


def test_the_export_works_from_disk(page, tmp_path):
    assert main(["export", str(tmp_path / "cosmo.html")]) == 0
    assert (tmp_path / "cosmo.html").stat().st_size < 15e6
    page.context.set_offline(True)
    page.goto((tmp_path / "cosmo.html").as_uri())
    settle(page)
    assert "Precomputed" in page.locator(".cosmo-controls").inner_text()
    page.get_by_label("Master variance", exact=True).press("ArrowRight")
    page.get_by_label("Learning steps").press("ArrowLeft")
    page.get_by_role("radio", name="Motor", exact=True).click()
    heard = simulate(Settings(master_variance=0.03, steps=30_000)).perception_prototypes_bark(
        "motor"
    )
    np.testing.assert_allclose(
        plotted(page, "perception", "learners"), heard.reshape(-1, 2), atol=1e-3
    )
    page.mouse.click(*on_plane(page, "perception", *heard[0, 3]))
    assert 0.4 < sounds_played(page, 1)[0][0] < 0.45


def test_a_lesson_reads_as_a_page(page):
    with serving(*COSMO, "lesson", "5") as server:
        page.goto(server.url)
        page.locator(".cosmo").first.wait_for(state="attached")
        assert not page.locator(".cosmo").first.is_visible()
        for button in page.locator(".cosmo-run > summary").all():
            button.click()
        page.locator(".cosmo path.point").first.wait_for()
        page.get_by_text("With no threshold, the claim holds").wait_for()
        page.get_by_text("hears itself half the time has").wait_for()
        page.get_by_text("an ideal observer gets").wait_for()
        answer = page.get_by_text("Two different theories fit the same data")
        assert not answer.is_visible()
        page.get_by_text("Answer", exact=True).first.click()
        assert answer.is_visible()
        page.goto("about:blank")


RUN_CODE = """async ([path]) => {
    const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernelId}/channels`);
    await new Promise((resolve) => (socket.onopen = resolve));
    const ask = (msg_type, content) => socket.send(JSON.stringify({
        header: { msg_id: msg_type, msg_type, session: "test", username: "", version: "5.3" },
        parent_header: {}, metadata: {}, channel: "shell", content,
    }));
    ask("execute_request", { code: `open(${JSON.stringify(path)}, "w")`, silent: false });
    ask("kernel_info_request", {});
    await new Promise((resolve) => {
        socket.onmessage = ({ data }) => `${data}`.includes("kernel_info_reply") && resolve();
    });
}"""


def test_a_classroom(browser, page, tmp_path):
    with serving(*SHARE, "--visitors", "2") as server:
        assert "█" in server.log.read_text("utf-8")  # The QR code.
        neighbour, late = (browser.new_context(viewport=PROJECTOR).new_page() for _ in range(2))
        for one in (page, neighbour):
            one.goto(server.url)
            settle(one)
        page.get_by_role("radio", name="Motor", exact=True).click()
        assert "the motor theory" in sentence(page)
        assert "the perceptuo-motor theory" in sentence(neighbour)

        page.evaluate(RUN_CODE, [str(tmp_path / "proof")])
        assert not (tmp_path / "proof").exists()
        root = server.url.partition("?")[0]
        for path in ("voila/files/research.ipynb", "research.ipynb", "api/contents", "api/kernels"):
            assert not page.request.get(root + path).ok

        assert late.goto(server.url).status == 503
        assert "the room is full" in late.locator("h1").inner_text()
        neighbour.goto("about:blank")
        settle(late)  # The place is reclaimed, and the page lets itself in.
        late.context.close()
        neighbour.context.close()

        kernels = psutil.Process(server.process.pid).children()
        min(kernels, key=psutil.Process.create_time).kill()  # The first visitor's.
        page.get_by_text("reload the page").wait_for()
        page.reload()
        assert "the motor theory" in sentence(page)
        assert problem(page) == ""
        page.goto("about:blank")
