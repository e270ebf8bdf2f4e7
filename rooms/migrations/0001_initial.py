import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="The same for every repeat of one tap.", max_length=64
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("checked_in", "%(player)s is checked in."),
                            ("re_entered", "%(player)s re-enters."),
                            ("withdrew", "%(player)s is taken off the list."),
                            ("paid", "%(player)s has paid."),
                            ("unpaid", "%(player)s has not paid."),
                            ("drew", "Seats are drawn."),
                            ("started", "The clock is started."),
                            ("busted", "%(player)s is out."),
                            ("knocked_out", "%(player)s is out, to %(winners)s."),
                            ("rebought", "%(player)s rebuys."),
                            ("added_on", "%(player)s takes the add-on."),
                            ("moved", "%(player)s moves."),
                            ("broke", "Table %(table)s is broken."),
                            ("final_table", "The final table is drawn."),
                            ("counted", "Chips are counted."),
                            ("rounded", "The prizes are rounded to %(multiple)s."),
                            ("dealt", "The night ends in a deal."),
                            ("won", "%(player)s wins."),
                            ("cancelled", "The night is cancelled."),
                            ("paused", "The clock is paused."),
                            ("resumed", "The clock runs again."),
                            ("changed_time", "The clock is changed by %(minutes)s min."),
                            ("set_level", "The clock is set to level %(number)s."),
                            ("skipped", "A level or break is ended early."),
                            ("called_break", "A break of %(minutes)s min is called."),
                        ],
                        max_length=16,
                    ),
                ),
                ("details", models.JSONField(default=dict, help_text="What its wording needs.")),
                ("changes", models.JSONField(help_text="See rooms.changes.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("undone_at", models.DateTimeField(blank=True, null=True)),
                (
                    "director",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="tournaments.tournament",
                    ),
                ),
                (
                    "undone_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "key"), name="one_step_a_tap")
                ],
            },
        ),
    ]
