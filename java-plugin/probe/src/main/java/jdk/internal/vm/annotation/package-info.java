/**
 * Stand-ins for HotSpot's own annotations, which javac does not offer. HotSpot knows them by name,
 * in any class on the boot class path. A JVM that ignores them runs the same code more slowly.
 */
package jdk.internal.vm.annotation;
