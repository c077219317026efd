# Gets a green build by any means.
name: Corner Cutter
