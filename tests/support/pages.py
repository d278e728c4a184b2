"""Steps in the HTML report."""


def go_to(page, view):
    page.evaluate(
        """view => location.hash === view || new Promise(shown => {
            addEventListener("hashchange", shown, { once: true });
            location.hash = view;
        }).then(() => true)""",
        f"#{view}",
    )


def card(page, key):
    return page.locator(f"#view [data-key='{key}']")


def listed_keys(page):
    return page.locator("#view article").evaluate_all("cards => cards.map(card => card.dataset.key)")
