"""The stand-in's contract, against the real gateway, so that the two cannot drift."""

from tests.integration.test_gateway_contract import TestGatewayContract

__all__ = ["TestGatewayContract"]
