package pitbridge.worker;

/** How a trial ended. Sent by name. */
enum Ending {
  FINISHED,
  LOOPED,
  SLOW,
  STALLED,
  HUNG,
  OUT_OF_MEMORY,
  NOT_VIABLE
}
