package pitbridge.mojo;

import org.apache.maven.plugin.logging.Log;
import org.apache.maven.plugin.logging.SystemStreamLog;

/** Shows another plugin's chatter only under {@code mvn -X}. Its warnings and errors still show. */
final class DebugLog extends SystemStreamLog {
  private final Log log;

  DebugLog(Log log) {
    this.log = log;
  }

  @Override
  public void debug(CharSequence text) {
    log.debug(text);
  }

  @Override
  public void info(CharSequence text) {
    log.debug(text);
  }

  @Override
  public void warn(CharSequence text) {
    log.warn(text);
  }

  @Override
  public void error(CharSequence text) {
    log.error(text);
  }
}
