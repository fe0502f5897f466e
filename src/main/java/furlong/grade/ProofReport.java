package furlong.grade;

import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.support.input.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Which adversarial cases do what they claim. */
final class ProofReport implements Report {
  private final List<Proof> proofs;

  ProofReport(List<Proof> proofs) {
    this.proofs = List.copyOf(proofs);
  }

  boolean passed() {
    return proofs.stream().allMatch(Proof::holds);
  }

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>();
    blocks.add(
        Table.of(proofs)
            .text("Case", Proof::id)
            .textEntry("Result", ProofReport::result)
            .text("Claim", Proof::claim)
            .build());
    List<CaseLogs.Fault> unproven =
        proofs.stream()
            .filter(proof -> !proof.holds())
            .map(proof -> new CaseLogs.Fault(proof.id(), ": " + proof.fault(), proof.evidence()))
            .toList();
    if (!unproven.isEmpty()) {
      blocks.add(new Block.Heading("Not proven"));
      blocks.addAll(
          CaseLogs.blocks(unproven, fault -> Arrays.asList(fault.message(), fault.evidence())));
    }
    return new Document("Adversarial corpus", headline(), blocks, List.of());
  }

  private String headline() {
    String held =
        count(Proof.Result.HOLDS) + " of " + Units.count(proofs.size(), "case") + " proven";
    return passed()
        ? held + "."
        : held
            + ": "
            + Units.count(count(Proof.Result.FALSE), "false claim")
            + ", "
            + Units.count(count(Proof.Result.ERROR), "error")
            + ".";
  }

  private long count(Proof.Result result) {
    return proofs.stream().filter(proof -> proof.result() == result).count();
  }

  private static TableEntry result(Proof proof) {
    return TableEntry.text(proof.result().key())
        .toned(proof.holds() ? TableEntry.Tone.GOOD : TableEntry.Tone.BAD);
  }

  @Override
  public Object json() {
    return Json.MAPPER
        .createObjectNode()
        .put("schema", "furlong-corpus/1")
        .putPOJO("cases", proofs);
  }

  @Override
  public Sheet sheet() {
    return Sheet.of(proofs.stream())
        .column("fixture", Proof::fixture)
        .column("scenario", Proof::scenario)
        .column("result", proof -> proof.result().key())
        .column("claim", Proof::claim)
        .column("fault", Proof::fault)
        .build();
  }
}
