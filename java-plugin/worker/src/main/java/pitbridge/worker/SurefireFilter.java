package pitbridge.worker;

import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** Asks Surefire's provider, which is on the class path as in the build. */
final class SurefireFilter implements BuildFilter {
  private static final String SUREFIRE = "org.apache.maven.surefire.";
  private static final ClassLoader LOADER = ClassLoader.getSystemClassLoader();

  private final String providerName;
  private final Map<String, String> properties;

  /** Surefire's reading of patterns such as {@code CartTest#adds*}. Null before its 2.19. */
  private final Object resolver;

  private final boolean hasMethodPatterns;
  private Object provider;

  SurefireFilter(String providerName, Map<String, String> properties)
      throws ReflectiveOperationException {
    this.providerName = providerName;
    this.properties = properties;
    Optional<Class<?>> type =
        properties.isEmpty() ? Optional.empty() : testSetClass("TestListResolver");
    resolver =
        type.isPresent()
            ? type.get()
                .getConstructor(String.class)
                .newInstance(properties.getOrDefault("requestedTest", ""))
            : null;
    hasMethodPatterns =
        resolver != null && (boolean) Reflection.call(resolver, "hasMethodPatterns");
  }

  @Override
  public boolean mayInclude(String testClass) {
    // Surefire has chosen the classes before it starts a JVM.
    return true;
  }

  @Override
  public boolean filtersMethodsOf(String testClass) {
    return hasMethodPatterns;
  }

  @Override
  public boolean includes(String testClass, String method) {
    return (boolean)
        Reflection.call(resolver, "shouldRun", testClass.replace('.', '/') + ".class", method);
  }

  @Override
  public Optional<Object> categoryFilter(ClassLoader loader) throws ReflectiveOperationException {
    Optional<Class<?>> factory =
        Reflection.firstClass(LOADER, SUREFIRE + "common.junit48.FilterFactory");
    if (factory.isEmpty()) {
      return Optional.empty();
    }
    Properties asProperties = new Properties();
    asProperties.putAll(properties);
    return Optional.of(
        Reflection.call(
            Reflection.create(factory.get(), loader), "createGroupFilter", asProperties));
  }

  @Override
  public List<Object> platformFilters() throws ReflectiveOperationException {
    return properties.isEmpty()
        ? List.of()
        : List.of(
            (Object[])
                Reflection.field(
                    provider(), each -> each.getType().getSimpleName().equals("Filter[]")));
  }

  @Override
  public Map<String, String> configurationParameters() throws ReflectiveOperationException {
    Map<String, String> parameters = new HashMap<>();
    if (!properties.isEmpty()) {
      ((Map<?, ?>)
              Reflection.field(
                  provider(), each -> each.getName().equals("configurationParameters")))
          .forEach((name, value) -> parameters.put(name.toString(), value.toString()));
    }
    return parameters;
  }

  /** It works out its filters as it is made, and is never asked to run anything. */
  private Object provider() throws ReflectiveOperationException {
    if (provider == null) {
      Object request =
          Reflection.create(
              testSetClass("TestRequest").orElseThrow(), resolver, List.of(), new File(""));
      Map<String, Object> answers =
          Map.of(
              "getProviderProperties",
              properties,
              "getTestRequest",
              request,
              "getTestClassLoader",
              LOADER);
      Class<?> type =
          Reflection.firstClass(
                  LOADER,
                  SUREFIRE + "api.provider.ProviderParameters",
                  SUREFIRE + "providerapi.ProviderParameters")
              .orElseThrow();
      Object parameters =
          Proxy.newProxyInstance(
              LOADER,
              new Class<?>[] {type},
              (self, method, arguments) ->
                  answers.getOrDefault(method.getName(), zeroOf(method.getReturnType())));
      provider = Class.forName(providerName).getConstructor(type).newInstance(parameters);
    }
    return provider;
  }

  private static Object zeroOf(Class<?> type) {
    return type == void.class ? null : Array.get(Array.newInstance(type, 1), 0);
  }

  private static Optional<Class<?>> testSetClass(String name) {
    return Reflection.firstClass(
        LOADER, SUREFIRE + "api.testset." + name, SUREFIRE + "testset." + name);
  }
}
