"""Settings of the annotate stage."""

from pydantic import Field

from barsmith.conf.block import SettingsBlock


class AnnotateSettings(SettingsBlock):
    threshold: float = Field(ge=0, le=3, description="the highest slur score that Mitislurs keeps")
    quantile: float | None = Field(
        default=None,
        ge=0,
        le=1,
        description="if set, this quantile of the training songs' scores is the threshold",
    )
