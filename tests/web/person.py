"""What a person does at the page."""

from playwright.sync_api import expect


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def copied(page, button="Copy"):
    press(page, button)
    expect(page.locator(".copied")).to_be_visible()
    return clipboard(page)


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")


def paste(page, text):
    page.locator(".reply textarea").fill(text)


def hand_in(page, desk, body):
    card = page.locator(f'[data-handoff="{desk.handoff["id"]}"]')
    expect(card).to_be_visible()
    paste(page, desk.wrap(body))
    press(page, "Hand in")
    expect(card).to_be_hidden()


def confirm(page, name):
    dialog = page.get_by_role("dialog").last.element_handle()
    press(page.get_by_role("dialog").last, name)
    dialog.wait_for_element_state("hidden")


def from_menu(page, name):
    press(page, "More ▾")
    press(page.locator(".menu"), name)


def choose(scope, *files):
    """Picks files in the first chooser. Each is a name, and its text or bytes."""
    given = [
        {"name": name, "mimeType": "text/plain", "buffer": data if type(data) is bytes else data.encode()}
        for name, data in files
    ]
    scope.locator("input[type=file]").first.set_input_files(given)


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_bytes()


def chat(page, model):
    """Carries each handoff to `model` and its reply back, until the page asks for something else."""
    card = page.locator("[data-handoff]:visible")
    while True:
        expect(card.or_(page.locator(".bar, .yours:visible, .verdict")).first).to_be_visible()
        if not card.count():
            return
        open = page.locator(f'[data-handoff="{card.get_attribute("data-handoff")}"]:visible')
        paste(page, model(card.locator(".preview").text_content()))
        expect(page.locator(".reply .notice").last).to_have_class("notice good")
        page.locator(".reply button.primary").click()
        expect(open).to_be_hidden()


class Keyboard:
    """A person with no mouse."""

    def __init__(self, page):
        self.page = page

    def reach(self, target):
        expect(target).to_be_visible()
        element = target.element_handle()
        for _ in range(80):
            if element.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {target}")

    def press(self, name, role="button"):
        scope = self.page.locator("dialog").or_(self.page.locator("body:not(:has(dialog))"))
        self.reach(scope.get_by_role(role, name=name, exact=True))
        self.page.keyboard.press("Enter")

    def type(self, label, text):
        self.reach(self.page.get_by_role("textbox", name=label))
        self.page.keyboard.insert_text(text)

    def pick(self, first, steps):
        """Moves through a group of radio buttons, from the one that Tab reaches."""
        self.reach(self.page.get_by_role("radio", name=first, exact=True))
        for key in ["ArrowRight"] * steps or ["Space"]:
            self.page.keyboard.press(key)
