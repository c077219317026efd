name: Brittle
tracks: [build]
