name: Mutator
tracks: [repair]
