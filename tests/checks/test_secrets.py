import random
import string

import pytest

from sdp.checks.secrets import find_secrets

NOISE = "".join(random.Random(6).choices(string.ascii_letters + string.digits * 2, k=100))
BEGIN = "-----BEGIN RSA " + "PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("api_key = 'sk-" + f"ant-api03-{NOISE}'", "Anthropic key"),
        ("密钥是sk-" + f"proj-{NOISE}", "OpenAI-style key"),
        ("AK" + f"IA{NOISE[:16].upper()}", "AWS access key"),
        ("https://me:gh" + f"p_{NOISE[:36]}@github.com", "GitHub token"),
        ("AI" + f"za{NOISE[:35]}", "Google key"),
        ("xo" + f"xb-2847-{NOISE[:24]}", "Slack token"),
        ("ey" + f"J{NOISE[:20]}.eyJ{NOISE[:30]}.{NOISE[:43]}", "JSON web token"),
        (f"{BEGIN}\n{NOISE[:64]}\n", "private key"),
        (f'"private_key": "{BEGIN}\\n{NOISE[:64]}\\n"', "private key"),
        ("postgres://app:" + f"{NOISE[:10]}@db.internal/shop", "password in a URL"),
        ("redis://:" + f"{NOISE[:10]}@cache:6379", "password in a URL"),
        ("AWS_SECRET_ACCESS_KEY=" + NOISE[:40], "key or password"),
        ("SECRET_KEY = '" + NOISE[:40] + "'", "key or password"),
        ("Authorization: Bearer " + NOISE[:40], "key or password"),
    ],
)
def test_a_secret_is_named_once_by_file_and_line_and_never_shown(text, kind):
    [secret] = find_secrets({"clean.md": "Nothing here.", "a.md": f"# Setup\n\n{text}\n"})
    assert (secret.file, secret.line, secret.kind) == ("a.md", 3, kind)
    assert NOISE[:4].lower() not in secret.masked.lower()


@pytest.mark.parametrize(
    "text",
    [
        "sk-" + "x" * 48,
        "sk-" + "ant-your-key-goes-here-and-nowhere-else-ok",
        "AK" + "IAIOSFODNN7EXAMPLE",
        "gh" + "p_" + "0" * 36,
        "task-" + NOISE,
        "sk-learn-compatible-estimators-and-pipelines",
        f"{BEGIN}\n...\n-----END RSA PRIVATE KEY-----\n{NOISE}",
        "postgres://user:password@localhost/db",
        "https?://USERNAME[:PASSWORD]@HOSTNAME/PATH smtp://[user[:password]@]host",
        "postgres://app:${DB_PASSWORD}@db/shop https://app:<token>@host amqp://a:%s@host",
        "http://localhost:8080/@scope/name http://localhost:8080?mail=me@host.org",
        "token = settings.oauth2_v2_token",
        "password = read_password_from_keyring(user)",
        "api_key: YOUR_API_KEY_1A2B3C",
        "secret: arn-of-the-k8s-s3-secret",
        "sha256 = " + NOISE,
    ],
)
def test_placeholders_and_ordinary_code_are_no_secrets(text):
    assert find_secrets({"a.md": text}) == []


def test_every_secret_has_its_own_line():
    key = "gh" + f"p_{NOISE[:36]}"
    assert [secret.line for secret in find_secrets({"a": f"{key}\n\n{key} {key}\n"})] == [1, 3, 3]
