package jdk.internal.vm.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT takes the field, and each element of an array in it, for a constant once it is not 0. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Stable {}
