package pitbridge.maven;

import org.codehaus.plexus.PlexusContainer;
import org.codehaus.plexus.component.repository.exception.ComponentLookupException;

/** Maven's services. They are looked up late, since some of them depend on this extension. */
public final class Components {
  private final PlexusContainer container;

  public Components(PlexusContainer container) {
    this.container = container;
  }

  <T> T get(Class<T> role) {
    try {
      return container.lookup(role);
    } catch (ComponentLookupException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
