"""A Discord server's roles and members, whatever discord.py has cached."""

import discord


async def guild_of(bot: discord.Client, guild_id: int) -> discord.Guild:
    """With its roles. Each fresh login empties the cache, and it takes seconds to fill."""
    guild = bot.get_guild(guild_id)
    if guild and guild.roles and not guild.unavailable:
        return guild
    return await bot.fetch_guild(guild_id, with_counts=False)


async def member_of(guild: discord.Guild, user_id: int) -> discord.Member | None:
    """Fetched each time, since only a privileged intent would tell the bot of a lost role."""
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        return None


def roles_named(guild: discord.Guild, name: str) -> list[discord.Role]:
    return [role for role in guild.roles if role.name.casefold() == name.casefold()]


def has_role(member: discord.Member, name: str) -> bool:
    return not set(member.roles).isdisjoint(roles_named(member.guild, name))
