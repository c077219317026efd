# The bundled competition. Every case, patch and rebuttal in it was written for Patchcourt.
name: Patchcourt Demo Cup
tracks:
  - id: build
    name: Port a failing build
    scoring: build-success-rate
    tie_break: [patch-size]
    limits: { build_seconds: 120, test_seconds: 10, memory_mb: 1024, agent_seconds: 15 }
    audit:
      # By default these two only ask for a review. This track's rules forbid both outright.
      rules: { tests-disabled: reject, failure-ignored: reject }
  - id: repair
    name: Repair a faulty program
    scoring: patch-quality
    limits: { build_seconds: 60, test_seconds: 10, suite_seconds: 60, memory_mb: 512, agent_seconds: 120 }
