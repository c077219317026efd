schema_version: "0.1"
agent:
  name: "mutator"
  version: "1.0.0"
runtime:
  type: "managed"
  profile: "python-3.11"
entrypoint:
  - "python"
  - "-m"
  - "src.main"
protocol:
  version: "0.1"
