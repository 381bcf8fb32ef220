import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_shared_deals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="TypedResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("void", models.BooleanField(default=False)),
                ("put_last", models.JSONField(default=list)),
                ("forfeits", models.JSONField(null=True)),
                ("totals", models.JSONField()),
                ("burns", models.JSONField()),
                ("places", models.JSONField(null=True)),
                ("payouts", models.JSONField(null=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sheet", models.JSONField(default=list)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="typed_results",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["table_id", "revision"],
                "constraints": [
                    models.UniqueConstraint(fields=("table", "revision"), name="one_typed_revision")
                ],
            },
        ),
    ]
