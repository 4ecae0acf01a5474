import typer

from producers.cli import thesis_export, thesis_reading, thesis_review, thesis_writing

app = typer.Typer()

for verb in (
    thesis_writing.add,
    thesis_writing.revise,
    thesis_writing.close,
    thesis_writing.skip,
    thesis_writing.plan,
    thesis_writing.undo,
    thesis_reading.show,
    thesis_reading.pending,
    thesis_review.review,
    thesis_review.report,
    thesis_export.export,
):
    app.command()(verb)
app.command("list")(thesis_reading.list_theses)
