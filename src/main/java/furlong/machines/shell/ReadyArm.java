package furlong.machines.shell;

/**
 * An arm of compared commands, once it is set up on a machine.
 *
 * @param directory where its commands run
 * @param exports bash that sets the variables of its measured command
 * @param loud whether its command writes so much that keeping the output would slow it
 */
record ReadyArm(String directory, String exports, boolean loud) {}
