import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("in_tournament", models.BooleanField()),
                (
                    "time_zone",
                    models.CharField(
                        blank=True,
                        help_text="That its hands were dated in. Empty if in several.",
                        max_length=64,
                    ),
                ),
                ("recount_due", models.BooleanField(default=False)),
                ("hands", models.PositiveIntegerField(default=0)),
                ("biggest_pot", models.PositiveBigIntegerField(default=0)),
                ("biggest_hand_id", models.BigIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.club",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "sitting",
                        "member_id",
                        "rival_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("member_id", models.BigIntegerField()),
                ("rival_id", models.BigIntegerField()),
                ("hands", models.IntegerField(default=0)),
                ("net", models.BigIntegerField(default=0, help_text="In cash games.")),
                ("showdowns_won", models.IntegerField(default=0)),
                ("knockouts", models.IntegerField(default=0)),
                (
                    "sitting",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="stats.sitting",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("in_tournament", models.BooleanField()),
                ("day", models.DateField()),
                ("hands", models.IntegerField(default=0)),
                ("net", models.BigIntegerField(default=0, help_text="In cash games.")),
                ("net_blinds", models.BigIntegerField(default=0, help_text="In PARTS_OF_A_BLIND.")),
                ("had_preflop_turn", models.IntegerField(default=0)),
                ("entered_pot", models.IntegerField(default=0)),
                ("raised_preflop", models.IntegerField(default=0)),
                ("could_three_bet", models.IntegerField(default=0)),
                ("three_bet", models.IntegerField(default=0)),
                ("could_continue", models.IntegerField(default=0)),
                ("continued", models.IntegerField(default=0)),
                ("saw_flop", models.IntegerField(default=0)),
                ("saw_showdown", models.IntegerField(default=0)),
                ("won_showdown", models.IntegerField(default=0)),
                ("bets", models.IntegerField(default=0)),
                ("calls", models.IntegerField(default=0)),
                ("folds", models.IntegerField(default=0)),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "sitting",
                        "member",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.club",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
                (
                    "sitting",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="stats.sitting",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                ("in_tournament", models.BooleanField()),
                ("day", models.DateField()),
                ("hands", models.IntegerField(default=0)),
                ("net", models.BigIntegerField(default=0, help_text="In cash games.")),
                ("net_blinds", models.BigIntegerField(default=0, help_text="In PARTS_OF_A_BLIND.")),
                ("had_preflop_turn", models.IntegerField(default=0)),
                ("entered_pot", models.IntegerField(default=0)),
                ("raised_preflop", models.IntegerField(default=0)),
                ("could_three_bet", models.IntegerField(default=0)),
                ("three_bet", models.IntegerField(default=0)),
                ("could_continue", models.IntegerField(default=0)),
                ("continued", models.IntegerField(default=0)),
                ("saw_flop", models.IntegerField(default=0)),
                ("saw_showdown", models.IntegerField(default=0)),
                ("won_showdown", models.IntegerField(default=0)),
                ("bets", models.IntegerField(default=0)),
                ("calls", models.IntegerField(default=0)),
                ("folds", models.IntegerField(default=0)),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "member",
                        "span",
                        "day",
                        "in_tournament",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("span", models.PositiveSmallIntegerField(choices=[(1, "Month"), (12, "Year")])),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.club",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="sitting",
            index=models.Index(fields=["club", "day"], name="sittings_by_day"),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(fields=("table", "day"), name="one_sitting"),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(fields=["member", "day"], name="tallies_by_member"),
        ),
        migrations.AddIndex(
            model_name="tally",
            index=models.Index(fields=["club", "in_tournament", "day"], name="tallies_by_day"),
        ),
        migrations.AddIndex(
            model_name="total",
            index=models.Index(fields=["club", "span", "day"], name="totals_by_day"),
        ),
    ]
