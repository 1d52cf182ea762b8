"""Keeping a worker listening when Redis goes away while it holds a message."""

from kombu.transport import redis, virtual


class FreeingQoS(redis.QoS):
    """Frees a message's prefetch slot even if Redis cannot be told that the message is finished.

    kombu keeps the slot, and a worker with no free slot never reads from Redis again, so it never reconnects.
    A message that Redis delivers a second time changes nothing.
    """

    def ack(self, delivery_tag: str) -> None:
        try:
            super().ack(delivery_tag)  # type: ignore[no-untyped-call]
        finally:
            virtual.QoS.ack(self, delivery_tag)  # type: ignore[no-untyped-call]

    def reject(self, delivery_tag: str, requeue: bool = False) -> None:
        try:
            super().reject(delivery_tag, requeue)  # type: ignore[no-untyped-call]
        finally:
            virtual.QoS.ack(self, delivery_tag)  # type: ignore[no-untyped-call]


def free_slots_on_failure() -> None:
    redis.Channel.QoS = FreeingQoS
