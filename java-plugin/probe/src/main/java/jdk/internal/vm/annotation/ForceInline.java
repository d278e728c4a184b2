package jdk.internal.vm.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The JIT inlines the method, however large its caller has grown. */
@Retention(RetentionPolicy.RUNTIME)
public @interface ForceInline {}
