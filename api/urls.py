from django.urls import include, path

from api import views

urlpatterns = [
    path("clubs/<slug:slug>/api/", views.tokens, name="api-tokens"),
    path("clubs/<slug:slug>/api/<int:token_id>/revoke/", views.revoke, name="revoke-api-token"),
    path("api/v1/", include("api.v1.urls")),
]
