package sample.shop;

import org.springframework.http.HttpStatus;

public class Refusal extends RuntimeException {
    private final HttpStatus status;

    public Refusal(HttpStatus status, String message) {
        super(message);
        this.status = status;
    }

    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new Refusal(HttpStatus.BAD_REQUEST, message);
        }
    }

    public static Refusal unknown(String what) {
        return new Refusal(HttpStatus.NOT_FOUND, "unknown " + what);
    }

    HttpStatus status() {
        return status;
    }
}
