package furlong.grade;

import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Work that several cases need: the first to ask does it, and all get its result or its error. */
final class Once<K, V> {
  private final Map<K, FutureTask<V>> tasks = new ConcurrentHashMap<>();

  V get(K key, Callable<V> work) throws InterruptedException {
    FutureTask<V> task = tasks.computeIfAbsent(key, unused -> new FutureTask<>(work));
    task.run();
    try {
      return task.get();
    } catch (ExecutionException e) {
      throw CaseWorkspaces.unwrap(e);
    }
  }
}
