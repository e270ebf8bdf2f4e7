import django.db.models.deletion
from django.db import migrations, models

import accounts.models.clubs


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ArchivedHand",
            fields=[
                ("started_at", models.DateTimeField()),
                ("pot", models.PositiveBigIntegerField()),
                ("showdown", models.BooleanField()),
                ("in_tournament", models.BooleanField()),
                (
                    "practice_by",
                    models.BigIntegerField(blank=True, help_text="A member's id.", null=True),
                ),
                (
                    "id",
                    models.BigIntegerField(
                        help_text="The one it had as a live hand.",
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("record", models.BinaryField(help_text="See hands.packing.")),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.club",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Participation",
            fields=[
                ("started_at", models.DateTimeField()),
                ("pot", models.PositiveBigIntegerField()),
                ("showdown", models.BooleanField()),
                ("in_tournament", models.BooleanField()),
                (
                    "practice_by",
                    models.BigIntegerField(blank=True, help_text="A member's id.", null=True),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "hand",
                        "member",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "hand",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="hands.archivedhand",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=accounts.models.clubs.new_token, max_length=32, unique=True
                    ),
                ),
                ("hand_id", models.BigIntegerField(help_text="Live or archived.")),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to="accounts.member",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="archivedhand",
            index=models.Index(
                fields=[
                    "club",
                    "started_at",
                    "id",
                    "pot",
                    "showdown",
                    "in_tournament",
                    "practice_by",
                ],
                name="by_time",
            ),
        ),
        migrations.AddIndex(
            model_name="archivedhand",
            index=models.Index(
                fields=[
                    "club",
                    "pot",
                    "id",
                    "started_at",
                    "showdown",
                    "in_tournament",
                    "practice_by",
                ],
                name="by_pot",
            ),
        ),
        migrations.AddIndex(
            model_name="archivedhand",
            index=models.Index(fields=["table", "started_at", "id"], name="by_table"),
        ),
        migrations.AddIndex(
            model_name="participation",
            index=models.Index(
                fields=[
                    "member",
                    "started_at",
                    "hand",
                    "pot",
                    "showdown",
                    "in_tournament",
                    "practice_by",
                ],
                name="by_member",
            ),
        ),
        migrations.AddIndex(
            model_name="participation",
            index=models.Index(
                fields=[
                    "member",
                    "pot",
                    "hand",
                    "started_at",
                    "showdown",
                    "in_tournament",
                    "practice_by",
                ],
                name="by_member_and_pot",
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.UniqueConstraint(fields=("member", "hand_id"), name="one_share"),
        ),
    ]
