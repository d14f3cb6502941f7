import unittest

from proxies import Route, route_for


class Routes(unittest.TestCase):
    def test_a_proxy_without_a_scheme_gets_http(self):
        route = route_for("http://example.com/", {"http": "proxy.example:3128"})
        self.assertEqual(route, Route("http://proxy.example:3128"))

    def test_https_goes_through_a_tunnel(self):
        self.assertTrue(route_for("https://example.com/", {"all": "http://[::1]:3128"}).tunnel)

    def test_an_empty_proxy_means_none(self):
        self.assertIsNone(route_for("https://example.com/", {"https": "", "all": "proxy.example"}).proxy)

    def test_a_login_is_sent_to_the_proxy(self):
        headers = Route("http://ann:pw@proxy.example").proxy_headers()
        self.assertEqual(headers, {"Proxy-Authorization": "Basic YW5uOnB3"})

    def test_a_route_is_safe_to_log(self):
        route = route_for("http://example.com/", {"http": "http://ann:password@proxy.example:3128"})
        line = f"sending by {route}"
        self.assertIn("proxy.example", line, "the log must name the proxy")
        self.assertNotIn("password", line, "every route is logged, so it must not show a password")
