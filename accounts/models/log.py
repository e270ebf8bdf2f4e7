from django.db import models


class LogEntry(models.Model):
    """Something that an admin did. ``accounts.logbook`` puts it into words."""

    club = models.ForeignKey("accounts.Club", models.CASCADE, related_name="log")
    actor = models.ForeignKey(
        "accounts.Member", models.PROTECT, null=True, blank=True, related_name="+"
    )
    subject = models.ForeignKey(
        "accounts.Member", models.PROTECT, null=True, blank=True, related_name="+"
    )
    kind = models.CharField(max_length=40)
    details = models.JSONField(default=dict)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.kind
