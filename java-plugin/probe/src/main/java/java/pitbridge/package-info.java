/**
 * Goes on the boot class path. The package is under {@code java}, because even a test's own class
 * loader that delegates nothing else must delegate that.
 */
package java.pitbridge;
