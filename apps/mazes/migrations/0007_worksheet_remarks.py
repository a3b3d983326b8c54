from django.db import migrations, models

from apps.jobs.fields import MessageField


class Migration(migrations.Migration):
    dependencies = [("mazes", "0006_worksheets")]

    operations = [
        migrations.AddField("worksheetset", "remarks", MessageField(blank=True, default="")),
        migrations.AddField("worksheetset", "narrowest", models.PositiveIntegerField(default=1)),
    ]
