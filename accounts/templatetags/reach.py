from django import template

from accounts import addresses

register = template.Library()


@register.simple_tag(takes_context=True)
def reach_of_links(context: template.Context) -> str:
    return addresses.reach_of(addresses.link_to_share(context["request"], "/"))
