# The quick checks of .ci/run, with the versions that scripts/test installs into .venv.
# Turn them on with: pre-commit install
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --force-exclude
        language: system
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
        require_serial: true
      - id: mypy
        name: mypy --strict
        entry: .venv/bin/mypy --strict voice_host
        language: system
        files: ^(voice_host/|pyproject\.toml$)
        pass_filenames: false
      - id: lint-imports
        name: lint-imports
        entry: .venv/bin/lint-imports
        language: system
        files: ^(voice_host/|pyproject\.toml$)
        pass_filenames: false
