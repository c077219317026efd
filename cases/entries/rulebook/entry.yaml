name: Rulebook
tracks: [build]
