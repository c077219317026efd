import { useState } from 'react';
import type { Place } from '../../../src-main/api/index.ts';

interface Drops {
  /** The drop to ask about now. */
  place: Place | undefined;
  add: (place: Place) => void;
  done: () => void;
}

/** For drops that each open a dialog. A later drop waits, or it would be stored under the first one's answers. */
export function useDrops(): Drops {
  const [places, setPlaces] = useState<Place[]>([]);
  return {
    place: places[0],
    add: (place) => setPlaces((before) => [...before, place]),
    done: () => setPlaces((before) => before.filter((place) => place !== places[0])),
  };
}
