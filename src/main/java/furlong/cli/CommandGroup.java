package furlong.cli;

import furlong.ab.AbCommand;
import furlong.audit.AuditCommand;
import furlong.bench.BenchCommand;
import furlong.compare.CompareCommand;
import furlong.forecast.ForecastCommand;
import furlong.grade.CorpusCommand;
import furlong.grade.GradeCommand;
import furlong.history.importing.ImportCommand;
import furlong.race.RaceCommand;
import furlong.run.ApplyCommand;
import furlong.run.DemoCommand;
import furlong.run.InitCommand;
import furlong.run.RunCommand;
import furlong.run.ValidateCommand;
import furlong.run.WorkflowsCommand;
import furlong.trend.TrendCommand;
import furlong.upkeep.CleanCommand;
import furlong.upkeep.DoctorCommand;
import furlong.upkeep.ResumeCommand;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;

/** The commands for one task, as {@code --help} lists them. */
record CommandGroup(String task, List<Class<?>> commands) {
  static final List<CommandGroup> ALL =
      List.of(
          of(
              "Your CI",
              ImportCommand.class,
              AuditCommand.class,
              RaceCommand.class,
              ForecastCommand.class,
              TrendCommand.class),
          of("Your commands", AbCommand.class, CompareCommand.class),
          of("Test selectors", GradeCommand.class, CorpusCommand.class),
          of(
              "Suites",
              DemoCommand.class,
              RunCommand.class,
              InitCommand.class,
              ValidateCommand.class,
              WorkflowsCommand.class,
              ApplyCommand.class),
          of("The ledger", BenchCommand.class),
          of("Upkeep", ResumeCommand.class, CleanCommand.class, DoctorCommand.class));

  private static CommandGroup of(String task, Class<?>... commands) {
    return new CommandGroup(task, List.of(commands));
  }

  /** The list of all commands, under their tasks. */
  static final class Listing implements IHelpSectionRenderer {
    @Override
    public String render(Help help) {
      Map<String, Help> listed = help.subcommands();
      String text = "\n" + help.commandList(listed);
      for (CommandGroup group : ALL) {
        for (Map.Entry<String, Help> command : listed.entrySet()) {
          if (group.commands().get(0).isInstance(command.getValue().commandSpec().userObject())) {
            String row = "\n  " + command.getKey() + " ";
            text = text.replace(row, "\n\n" + group.task() + ":" + row);
          }
        }
      }
      return text.substring(1);
    }
  }
}
