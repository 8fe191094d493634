#include "cli/manuals.hpp"

#include "core/strings.hpp"
#include "core/translation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace relievo {
namespace {

constexpr std::string_view kPurpose =
    N_("Relievo shows a DEM or heightmap in 3D. With no file, it shows a sample.");
constexpr std::string_view kFiles =
    N_("Files, folders and archives are sorted into DEM, images and overlays by their content.\n"
       "A .relievo scene brings its own files and settings, which flags override.");
constexpr std::string_view kExamples = "relievo dem.tif photo.jpg\n"
                                       "relievo render dem.tif --look dusk --exaggeration 2 -o dusk.png\n"
                                       "relievo dem.tif photo.jpg --layer hillshade --style blend=multiply\n"
                                       "relievo export dem.tif --size 150 -o print.stl\n";

std::string escaped(std::string_view text, const std::map<char, std::string_view>& escapes) {
    std::string result;
    for (const char c : text) {
        const auto found = escapes.find(c);
        result += found != escapes.end() ? found->second : std::string_view(&c, 1);
    }
    return result;
}

std::string roff(std::string_view text) {
    return escaped(text, {{'-', "\\-"}, {'\\', "\\e"}});
}

std::vector<FlagHelp> own_flags(std::span<const CommandHelp> commands, const CommandHelp& command) {
    std::vector<FlagHelp> flags = command.flags;
    std::erase_if(flags, [&](const FlagHelp& flag) {
        return !command.name.empty() && std::ranges::count(commands.front().flags, flag) > 0;
    });
    return flags;
}

std::string command_names(std::span<const CommandHelp> commands) {
    std::vector<std::string> names;
    std::ranges::transform(commands.subspan(1), std::back_inserter(names), &CommandHelp::name);
    return fmt::format("{}", fmt::join(names, " "));
}

} // namespace

std::string help_text(std::span<const CommandHelp> commands, const CommandHelp& command) {
    std::string text = tr("{}.\n\nUsage:\n  {} [options]\n", command.summary, command.usage);
    if (command.name.empty()) {
        text = tr("{}\n\nUsage:\n", tr(kPurpose));
        for (const CommandHelp& each : commands) {
            text += fmt::format("  {:<48}{}\n", each.usage, each.summary);
        }
        text += fmt::format("\n{}\n{}\n", tr(kFiles),
                            tr("Each command has its own --help, and takes the options below."));
    }
    const std::vector<FlagHelp> own = own_flags(commands, command);
    std::string group;
    for (const FlagHelp& flag : command.flags) {
        if (std::ranges::count(own, flag) + std::ranges::count(split(command.groups, ","), flag.group) == 0) {
            continue;
        }
        text += group != flag.group ? fmt::format("\n{}:\n", tr(flag.group)) : "";
        text += fmt::format("  {:<27} {}\n", flag.names + " " + flag.value_name, flag.help);
        group = flag.group;
    }
    return command.name.empty()
               ? text
               : fmt::format("{}\n{}\n", text, tr("It takes the other options of relievo --help too."));
}

std::string man_page(std::span<const CommandHelp> commands) {
    std::string page = ".TH RELIEVO 1 \"\" \"Relievo " RELIEVO_VERSION
                       "\"\n.SH NAME\nrelievo \\- view, measure and export terrain\n.SH SYNOPSIS\n";
    for (const CommandHelp& command : commands) {
        page += fmt::format("{} [options]\n.br\n", roff(command.usage));
    }
    page += fmt::format(".SH DESCRIPTION\n{}\n{}\n", kPurpose, kFiles);
    for (const CommandHelp& command : commands) {
        page += command.name.empty()
                    ? ".SH OPTIONS\n"
                    : fmt::format(".SH \"RELIEVO {}\"\n{}.\n", command.name, command.summary);
        std::string group = "Options";
        for (const FlagHelp& flag : own_flags(commands, command)) {
            page += group != flag.group ? fmt::format(".SS {}\n", flag.group) : "";
            page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n\\&{}\n", roff(flag.names),
                                roff(flag.value_name), roff(flag.help));
            group = flag.group;
        }
    }
    return page +
           ".SH \"EXIT STATUS\"\n0 on success, 1 for bad input or a failed write, and 2 for a wrong call.\n"
           ".SH "
           "FILES\n$XDG_CONFIG_HOME/relievo/preferences.json\n.br\n$XDG_STATE_HOME/relievo/"
           "state.json\n.br\n$XDG_CACHE_HOME/relievo\n"
           ".SH EXAMPLES\n.nf\n" +
           roff(kExamples) +
           ".fi\n"
           ".SH \"SEE ALSO\"\nThe manual, which is installed in share/doc/relievo.\n";
}

std::string bash_completion(std::span<const CommandHelp> commands) {
    std::string cases;
    for (const CommandHelp& command : commands) {
        std::vector<std::string> flags;
        std::ranges::transform(own_flags(commands, command), std::back_inserter(flags), &FlagHelp::long_name);
        cases += fmt::format("        {}) flags+=' {}' ;;&\n", command.name.empty() ? "*" : command.name,
                             fmt::join(flags, " "));
    }
    std::string values;
    for (const FlagHelp& flag : commands.front().flags) {
        if (!flag.choices.empty()) {
            values +=
                fmt::format("        {}) choices='{}' ;;\n", flag.long_name(), fmt::join(flag.choices, " "));
        }
    }
    return fmt::format(R"(_relievo() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} flags= choices=
    case ${{COMP_WORDS[1]}} in
{}    esac
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}    esac
    if [[ $choices ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    elif [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$flags" -- "$word")
    elif ((COMP_CWORD == 1)); then
        mapfile -t COMPREPLY < <(compgen -W '{}' -f -- "$word")
    fi
}}
complete -o default -o filenames -F _relievo relievo
)",
                       cases, values, command_names(commands));
}

std::string zsh_completion(std::span<const CommandHelp> commands) {
    std::string script = "#compdef relievo\nlocal -a flags\n";
    for (const CommandHelp& command : commands) {
        script += command.name.empty() ? "flags=(\n"
                                       : fmt::format("[[ $words[2] == {} ]] && flags+=(\n", command.name);
        for (const FlagHelp& flag : own_flags(commands, command)) {
            const std::string values =
                flag.choices.empty() ? "_files" : fmt::format("({})", fmt::join(flag.choices, " "));
            script += fmt::format("    '*{}[{}]{}'\n", flag.long_name(),
                                  escaped(flag.help, {{'\'', "'\\''"}, {'[', "\\["}, {']', "\\]"}}),
                                  flag.value_name.empty() ? "" : ":value:" + values);
        }
        script += ")\n";
    }
    return script + fmt::format("((CURRENT == 2)) && compadd {}\n_arguments $flags '*:file:_files'\n",
                                command_names(commands));
}

std::string fish_completion(std::span<const CommandHelp> commands) {
    const auto quoted = [](std::string_view text) { return "'" + escaped(text, {{'\'', "\\'"}}) + "'"; };
    std::string script;
    for (const CommandHelp& command : commands) {
        const std::string only =
            command.name.empty() ? "" : fmt::format(" -n '__fish_seen_subcommand_from {}'", command.name);
        if (!command.name.empty()) {
            script += fmt::format("complete -c relievo -n __fish_use_subcommand -a {} -d {}\n", command.name,
                                  quoted(command.summary));
        }
        for (const FlagHelp& flag : own_flags(commands, command)) {
            const std::string values =
                flag.choices.empty() ? " -r" : fmt::format(" -x -a '{}'", fmt::join(flag.choices, " "));
            script += fmt::format("complete -c relievo{} -l {}{} -d {}\n", only, flag.long_name().substr(2),
                                  flag.value_name.empty() ? "" : values, quoted(flag.help));
        }
    }
    return script;
}

} // namespace relievo
