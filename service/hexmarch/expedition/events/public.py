"""The events that players may see. In secret play, no field of these holds a secret."""

from hexmarch.expedition.events import company, effects, march, night, records, sight, upkeep

SharedEvent = (
    march.SetOut
    | march.DayStarted
    | march.ForcedMarchDeclared
    | march.MountsPushed
    | march.PaceSlowed
    | march.Advanced
    | march.Searched
    | sight.Looked
    | sight.Sighted
    | march.BearingsRegained
    | march.Mishap
    | effects.Affected
    | effects.Tired
    | upkeep.Foraged
    | upkeep.Refilled
    | night.DayEnded
    | night.Slept
    | night.SeasonTurned
    | night.NightPassed
    | upkeep.RestPaused
    | march.Spent
    | upkeep.TimerSet
    | upkeep.TimerEnded
    | records.PartyChanged
    | records.Revealed
    | march.JourneyEnded
    | records.Undone
    | company.Split
    | company.Merged
    | company.MapShared
    | company.Resumed
)
"""The events that appear in both the referee's and the players' log."""
PublicEvent = (
    SharedEvent
    | march.Entered
    | march.WayBlocked
    | march.EncounterBegan
    | march.Strayed
    | records.RecordChanged
    | company.RulingAwaited
)
