import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="PlayClock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "beat_at",
                    models.FloatField(
                        help_text="The last heartbeat of any web process, in Unix time."
                    ),
                ),
                ("play_time", models.FloatField(help_text="At that heartbeat.")),
                (
                    "grace_until",
                    models.FloatField(blank=True, help_text="In Unix time.", null=True),
                ),
                (
                    "swept_at",
                    models.FloatField(default=0, help_text="A worker's last sweep, in Unix time."),
                ),
                (
                    "awaited",
                    models.JSONField(
                        default=list, help_text="Members not yet back from an outage."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WebProcess",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("beat_at", models.FloatField(help_text="In Unix time.")),
                (
                    "present",
                    models.JSONField(
                        default=list, help_text="Members with a table open through it."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("until", models.DateTimeField()),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mute",
                        to="accounts.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("host_kind", models.CharField(max_length=20)),
                ("host_id", models.BigIntegerField()),
                ("number", models.PositiveIntegerField()),
                ("size", models.PositiveSmallIntegerField()),
                ("turn_seconds", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("ready", "Ready"),
                            ("playing", "Playing"),
                            ("halted", "Halted"),
                            ("closed", "Closed"),
                        ],
                        db_index=True,
                        default="ready",
                        max_length=10,
                    ),
                ),
                ("next_deal_at", models.FloatField(help_text="In play time.")),
                ("hands_dealt", models.PositiveIntegerField(default=0)),
                ("button_seat", models.PositiveSmallIntegerField(default=0)),
                ("small_blind_seat", models.PositiveSmallIntegerField(default=0)),
                ("big_blind_seat", models.PositiveSmallIntegerField(default=0)),
                ("version", models.PositiveBigIntegerField(default=1)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="accounts.club",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("stack", models.PositiveBigIntegerField(help_text="As the running hand began.")),
                (
                    "pending_chips",
                    models.PositiveBigIntegerField(default=0, help_text="Added when it ends."),
                ),
                ("time_bank_seconds", models.FloatField()),
                (
                    "arrival",
                    models.CharField(
                        choices=[
                            ("drawn", "Drawn"),
                            ("balanced", "Balanced"),
                            ("table_broke", "Table Broke"),
                            ("final_table", "Final Table"),
                        ],
                        default="drawn",
                        max_length=12,
                    ),
                ),
                (
                    "newcomer",
                    models.BooleanField(default=True, help_text="Not dealt the table's last hand."),
                ),
                ("absent", models.BooleanField(default=False)),
                (
                    "leaving",
                    models.BooleanField(
                        default=False, help_text="Goes when the running hand ends."
                    ),
                ),
                ("shown_up", models.BooleanField(default=False)),
                (
                    "absent_since",
                    models.FloatField(blank=True, help_text="In play time.", null=True),
                ),
                (
                    "owes_blind",
                    models.BooleanField(
                        default=False, help_text="Waits for the big blind, or posts."
                    ),
                ),
                ("missed_blind", models.BooleanField(default=False)),
                ("will_post", models.BooleanField(default=False)),
                (
                    "declines_big_blind",
                    models.BooleanField(default=False, help_text="Sits out when it comes."),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="accounts.member",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LiveHand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("deck", models.CharField(max_length=104)),
                ("secret", models.BinaryField(default=b"", help_text="It salts the deck's seals.")),
                ("start", models.JSONField(help_text="A tables.state.HandStart.")),
                (
                    "deadline",
                    models.FloatField(help_text="Of the first turn, in play time.", null=True),
                ),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hands",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=200)),
                ("request_id", models.CharField(max_length=64)),
                ("said_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to="accounts.member",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sequence", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("fold", "Fold"),
                            ("check", "Check"),
                            ("call", "Call"),
                            ("bet", "Bet"),
                            ("raise", "Raise"),
                            ("show", "Show"),
                            ("void", "Void"),
                        ],
                        max_length=5,
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="From the button's left."
                    ),
                ),
                ("amount", models.PositiveBigIntegerField(default=0)),
                (
                    "request_id",
                    models.CharField(
                        blank=True, help_text="Empty if the site acted.", max_length=64
                    ),
                ),
                ("timed_out", models.BooleanField(default=False)),
                ("at", models.FloatField(help_text="In play time.")),
                (
                    "deadline",
                    models.FloatField(help_text="Of the next turn, in play time.", null=True),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="tables.livehand",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("hand", "sequence"), name="action_order")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                fields=("host_kind", "host_id", "number"), name="table_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "member"), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="livehand",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="hand_number"),
        ),
    ]
