import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import tournaments.models.terms
import tournaments.models.tournaments


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "betting",
                    models.CharField(
                        choices=[
                            ("no-limit", "No-limit"),
                            ("pot-limit", "Pot-limit"),
                            ("limit", "Limit"),
                        ],
                        default="no-limit",
                        max_length=9,
                        verbose_name="betting",
                    ),
                ),
                (
                    "raise_cap",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="raises allowed on a street",
                    ),
                ),
                (
                    "table_size",
                    models.PositiveSmallIntegerField(
                        default=9,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="seats at a table",
                    ),
                ),
                (
                    "turn_seconds",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(300),
                        ],
                        verbose_name="seconds to act",
                    ),
                ),
                (
                    "time_bank_seconds",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="time bank, in seconds",
                    ),
                ),
                ("levels", models.JSONField(default=tournaments.models.terms.standard_levels)),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "start",
                    models.CharField(
                        choices=[
                            ("time", "At a set time"),
                            ("full", "When full"),
                            ("hand", "When I say so"),
                        ],
                        default="time",
                        max_length=4,
                        verbose_name="starts",
                    ),
                ),
                (
                    "min_players",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="least players",
                    ),
                ),
                (
                    "max_players",
                    models.PositiveSmallIntegerField(
                        default=2000,
                        validators=[
                            django.core.validators.MinValueValidator(2),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="most players",
                    ),
                ),
                (
                    "buy_in",
                    models.PositiveBigIntegerField(
                        default=1000,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="buy-in",
                    ),
                ),
                (
                    "bounty",
                    models.PositiveBigIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="knockout bounty",
                    ),
                ),
                (
                    "starting_stack",
                    models.PositiveBigIntegerField(
                        default=10000,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="starting stack",
                    ),
                ),
                (
                    "late_levels",
                    models.PositiveSmallIntegerField(
                        default=4,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="late registration through level",
                    ),
                ),
                (
                    "second_chance",
                    models.CharField(
                        choices=[
                            ("none", "Is out (a freeze-out)"),
                            ("re-entry", "May re-enter, in a new seat"),
                            ("rebuy", "May rebuy, in the same seat"),
                        ],
                        default="re-entry",
                        max_length=8,
                        verbose_name="a player who busts by then",
                    ),
                ),
                (
                    "second_chances",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="how many times",
                    ),
                ),
                (
                    "add_on_chips",
                    models.PositiveBigIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="add-on chips",
                    ),
                ),
                (
                    "add_on_price",
                    models.PositiveBigIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000000),
                        ],
                        verbose_name="add-on price",
                    ),
                ),
                (
                    "payout",
                    models.CharField(
                        choices=[
                            ("default", "The top fifth of the field"),
                            ("percentages", "My own percentages"),
                            ("amounts", "My own amounts"),
                        ],
                        default="default",
                        max_length=11,
                        verbose_name="who is paid",
                    ),
                ),
                (
                    "expected_entries",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="The field that the blinds were worked out for.",
                        null=True,
                    ),
                ),
                ("payout_figures", models.JSONField(blank=True, default=list)),
                (
                    "chip_values",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="Of the real chips in a room, smallest first.",
                    ),
                ),
                (
                    "practice",
                    models.BooleanField(default=False, help_text="Its creator against bots."),
                ),
                (
                    "venue",
                    models.CharField(
                        choices=[
                            ("online", "Online"),
                            ("room", "In person"),
                            ("sheet", "From a spreadsheet"),
                        ],
                        default="online",
                        max_length=6,
                    ),
                ),
                (
                    "unit",
                    models.CharField(
                        blank=True,
                        help_text="For the record only: no wallet is touched.",
                        max_length=12,
                        verbose_name="unit of buy-ins and prizes",
                    ),
                ),
                (
                    "starts_at",
                    models.DateTimeField(blank=True, null=True, verbose_name="start time"),
                ),
                (
                    "weekly_at",
                    models.TimeField(
                        blank=True,
                        help_text="On the club's clock. Passed on to next week's tournament.",
                        null=True,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("registering", "Registering"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="registering",
                        max_length=11,
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played_out", "Played to the last chip."),
                            ("deal", "The last players made a deal."),
                            (
                                "early",
                                "Finished early: the players left were placed by stack and paid by ICM.",
                            ),
                            ("called_off", "Cancelled by a director. Every entry was refunded."),
                            ("too_few", "Cancelled: too few players. Every entry was refunded."),
                            (
                                "missed",
                                "Cancelled: the site was down at the start. Every entry was refunded.",
                            ),
                        ],
                        max_length=10,
                    ),
                ),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("version", models.PositiveBigIntegerField(default=1)),
                (
                    "due_at",
                    models.FloatField(
                        blank=True, help_text="When a task next has work to do.", null=True
                    ),
                ),
                ("announcement", models.CharField(blank=True, max_length=200)),
                ("announced_at", models.FloatField(blank=True, null=True)),
                ("began_at", models.FloatField(default=0)),
                ("stage", models.PositiveIntegerField(default=0)),
                ("stage_ends_at", models.FloatField(default=0)),
                (
                    "stopped_at",
                    models.FloatField(
                        blank=True, help_text="For a pause, break or deal.", null=True
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                ("called_break_ends_at", models.FloatField(blank=True, null=True)),
                ("negotiating", models.BooleanField(default=False)),
                ("sample_due_at", models.FloatField(default=0)),
                (
                    "clock_token",
                    models.CharField(
                        db_index=True,
                        default=tournaments.models.tournaments.new_clock_token,
                        help_text="In the link to a room's clock.",
                        max_length=32,
                    ),
                ),
                ("entry_count", models.PositiveIntegerField(default=0)),
                ("players_left", models.PositiveIntegerField(default=0)),
                ("entries_closed", models.BooleanField(default=False)),
                ("chips_in_play", models.PositiveBigIntegerField(default=0)),
                ("chips_removed", models.PositiveBigIntegerField(default=0)),
                ("moves_due", models.BooleanField(default=False)),
                ("final_table_due", models.BooleanField(default=False)),
                ("final_table_drawn", models.BooleanField(default=False)),
                (
                    "bust_round",
                    models.PositiveIntegerField(default=0, help_text="Orders the eliminations."),
                ),
                (
                    "round_tables",
                    models.JSONField(
                        blank=True,
                        help_text="In hand-for-hand, the tables yet to deal this round.",
                        null=True,
                    ),
                ),
                (
                    "rounds_left",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Rounds of hands still to deal before an early finish.",
                        null=True,
                    ),
                ),
                (
                    "prize_pool",
                    models.PositiveBigIntegerField(default=0, help_text="Prizes paid included."),
                ),
                ("added_by_club", models.PositiveBigIntegerField(default=0)),
                (
                    "prizes",
                    models.JSONField(
                        blank=True, help_text="By place, once they are final.", null=True
                    ),
                ),
                (
                    "bounty_account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.chipaccount",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="accounts.club",
                    ),
                ),
                (
                    "created_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
                (
                    "prize_account",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.chipaccount",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StackSample",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seconds", models.PositiveIntegerField(help_text="Since the start.")),
                ("stacks", models.JSONField(help_text="By member.")),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samples",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("icm", "By ICM"),
                            ("chips", "By chips"),
                            ("custom", "Our own figures"),
                        ],
                        max_length=6,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("agreed", "Agreed"), ("off", "Off")],
                        default="open",
                        max_length=6,
                    ),
                ),
                (
                    "stacks",
                    models.JSONField(default=dict, help_text="By member, once no hand is running."),
                ),
                ("amounts", models.JSONField(default=dict, help_text="By member.")),
                ("accepted", models.JSONField(default=list, help_text="Members.")),
                ("lapses_at", models.FloatField(blank=True, help_text="In play time.", null=True)),
                (
                    "proposed_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deals",
                        to="tournaments.tournament",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedStructure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("levels", models.JSONField(default=tournaments.models.terms.standard_levels)),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="structures",
                        to="accounts.club",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "name"), name="structure_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("in", "In"), ("out", "Out"), ("refunded", "Refunded")],
                        default="in",
                        max_length=8,
                    ),
                ),
                (
                    "paid",
                    models.PositiveBigIntegerField(default=0, help_text="Into the prize pool."),
                ),
                ("chips_issued", models.PositiveBigIntegerField(default=0)),
                ("rebuys", models.PositiveSmallIntegerField(default=0)),
                ("took_add_on", models.BooleanField(default=False)),
                (
                    "bounty",
                    models.PositiveBigIntegerField(
                        default=0, help_text="On this player, unclaimed."
                    ),
                ),
                ("knockouts", models.PositiveIntegerField(default=0)),
                ("bounties_won", models.PositiveBigIntegerField(default=0)),
                (
                    "shown_up",
                    models.BooleanField(default=True, help_text="Known once the player is out."),
                ),
                (
                    "may_return",
                    models.BooleanField(default=True, help_text="Not resigned or disqualified."),
                ),
                (
                    "offer_ends_at",
                    models.FloatField(blank=True, help_text="Of a rebuy, in play time.", null=True),
                ),
                ("out_round", models.PositiveIntegerField(default=0)),
                (
                    "out_stack",
                    models.BigIntegerField(default=0, help_text="Orders those out in one round."),
                ),
                ("place", models.PositiveIntegerField(blank=True, null=True)),
                ("prize", models.PositiveBigIntegerField(default=0)),
                (
                    "points",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="As a sheet gave them.",
                        max_digits=11,
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("table_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("seat_number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("seated_at", models.FloatField(blank=True, help_text="In real time.", null=True)),
                ("counted_chips", models.PositiveBigIntegerField(blank=True, null=True)),
                (
                    "collected",
                    models.PositiveBigIntegerField(
                        blank=True, help_text="What a director has ticked as paid.", null=True
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="accounts.member",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
                "indexes": [
                    models.Index(
                        fields=["tournament", "status", "place"],
                        name="tournaments_tournam_66f36b_idx",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "in")),
                        fields=("tournament", "member"),
                        name="in_once",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "in"), ("table_number__isnull", False)),
                        fields=("tournament", "table_number", "seat_number"),
                        name="one_to_a_chair",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="DirectorCall",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="calls",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "member"), name="one_call")
                ],
            },
        ),
    ]
