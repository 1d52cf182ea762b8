"""Settings, all from the environment."""

from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from extract.errors import KgError, first_problem

# A running server is recognised by its folder, so a folder must have one spelling.
Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]


class Settings(BaseSettings):
    """The environment variables that kg reads. docs/reference/services.md describes them."""

    model_config = SettingsConfigDict(env_ignore_empty=True, frozen=True, case_sensitive=True)

    home: Folder = Field(default_factory=lambda: platformdirs.user_data_path("news-kg"), alias="KG_HOME")
    cache: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("news-kg"), alias="KG_CACHE")
    neo4j_heap: str = Field(default="2g", pattern=r"^[1-9]\d*[mMgG]$", alias="KG_NEO4J_HEAP")
    maven_mirror: str | None = Field(default=None, alias="KG_MAVEN_MIRROR")
    conda_channel: str = Field(default="conda-forge", alias="KG_CONDA_CHANNEL")

    neo4j_uri: str | None = Field(default=None, alias="NEO4J_URI")
    neo4j_username: str = Field(default="neo4j", alias="NEO4J_USERNAME")
    neo4j_password: SecretStr | None = Field(default=None, alias="NEO4J_PASSWORD")
    neo4j_database: str = Field(default="neo4j", alias="NEO4J_DATABASE")
    broker_url: SecretStr | None = Field(default=None, alias="CELERY_BROKER_URL")


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise KgError(f"{first_problem(error)}. Correct or unset that variable.") from error
