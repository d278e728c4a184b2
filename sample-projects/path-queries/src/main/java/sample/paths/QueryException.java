package sample.paths;

public final class QueryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  QueryException(String problem, int position) {
    super(problem + " at column " + (position + 1));
  }
}
